"""Accounts made the way a client makes them."""

from accounts.models import User
from tests.support.players import Api, Player

PASSWORD = "slide and merge"


def signed_in(session):
    """The player in a reply of `{token, user}`, calling with that token."""
    player = Player.__new__(Player)
    Api.__init__(player, session["token"])
    player.id, player.user = session["user"]["id"], User.objects.get(id=session["user"]["id"])
    return player


def new_guest():
    return signed_in(Api().post("/auth/guest", expect=201))


def register(username, caller=None, **fields):
    body = {"username": username, "password": PASSWORD} | fields
    return signed_in((caller or Api()).post("/auth/register", body, expect=201))


def log_in(username, password=PASSWORD, address="127.0.0.1", expect=200):
    reply = Api(address=address).post("/auth/login", {"username": username, "password": password}, expect)
    return signed_in(reply) if expect == 200 else reply


def named_token(player, name="my bot"):
    return Api(player.post("/me/tokens", {"name": name}, expect=201)["token"])
