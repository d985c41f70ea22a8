"""Bodies, query strings, cursors and paths, through the views. `request` holds each reply to the description."""

from urllib.parse import parse_qs, quote, urlsplit

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from accounts import tokens
from duel2048.description.inputs import schema_of
from duel2048.description.routes import BASE, routes
from duel2048.description.schemas import Schemas
from tests.support.accounts import PASSWORD, register
from tests.support.arenas import create
from tests.support.boards import Moderator, finish_solo
from tests.support.fuzzing import cases, damaged, spoiled, texts
from tests.support.oauth import ASKING
from tests.support.players import Api, Player
from tests.support.scenes import invite_duel

WITH_BODY = {f"{route.method} {route.path.removeprefix(BASE)}": route for route in routes() if route.operation.body}
WITH_QUERY = {route.path.removeprefix(BASE): route for route in routes() if route.operation.query}

escaped = (texts.map(lambda text: text.encode(errors="surrogatepass")) | st.binary(max_size=6)).map(quote)


@pytest.fixture
def ada(db):
    return register("ada")


def token_of(moderator):
    return Api(tokens.issue(moderator.user)[1])


def survives(player, method, path, body=None):
    with transaction.atomic():
        response = player.request(method, path, body)
        transaction.set_rollback(True)
    assert response.status_code < 500
    return response.status_code


@pytest.mark.parametrize("line", WITH_BODY)
def test_any_body(clock, ada, bob, line):
    link = Player.create().post("/invites")["code"]
    game, duel = ada.post("/games")["id"], invite_duel(ada, bob)["id"]
    sound = {
        "username": "ada" if "login" in line else "dee", "password": PASSWORD, "email": "ada@example.org", "bot": False,
        "old_password": PASSWORD, "new_password": "corner strategy", "code": "a.b", "name": "a bot", "replace": game,
        "seq": 1, "actions": ["left"], "to": "bob", "emoji": "👍", "user": ada.id, "game": game, "reason": "Why not.",
        "scopes": ["play"], "minutes": 30, "starts_at": "2030-01-03T12:00:00Z", "listed": True, "bots": False,
        "arena": create(ada)["id"], "nickname": "Dee",
        "size": 4, "mode": None, "rules": {"size": 5, "goal": 512, "seconds": 60},
        "guest_token": Player.create().token, "games": True,
        "challenges": "following", "daily": False, "house": "casual", "ghost": None,
        "scope": "play", **ASKING,
        "join_code": "tiles", "proof": "a.b", "confirmation": "a.b", "format": "arena", "rounds": None, "entry": "open",
        "act": "warn", "target": bob.id, "message": "Please stop.", "until": None, "text": "I did not.",
    }  # fmt: skip
    moderator = Moderator()
    warning = moderator.do("warn", ada.id)
    ids = {"/arenas/": sound["arena"], "/duels/": duel, "/notices/": warning.notices.get().id}
    if "/moderation/" in line:
        ada, ids = token_of(moderator), {"/acts/": warning.id}
        sound |= {"name": None, "arena": None}
    named = next((each for part, each in ids.items() if part in line), game)
    method, path = line.format(id=named, duel=duel, code=link).split()

    @cases(15)
    @given(
        spoiled({field: sound[field] for field in schema_of(WITH_BODY[line].operation.body, Schemas())["properties"]})
    )
    def send(body):
        survives(ada, method.upper(), path, body)

    send()


@pytest.mark.parametrize("route", WITH_QUERY)
def test_any_query(ada, route):
    names = st.sampled_from(sorted(WITH_QUERY[route].operation.query().fields))
    path = route.format(board="score", username="ada", id=create(ada)["id"])
    if "/moderation/" in route:
        ada = token_of(Moderator())

    @cases(20)
    @given(st.lists(st.tuples(names, escaped).map("=".join), min_size=1, max_size=2))
    def send(pairs):
        survives(ada, "GET", f"{path}?{'&'.join(pairs)}")

    send()
    assert survives(ada, "GET", f"{path}?{'a&' * 5000}") == 400


@pytest.mark.parametrize("path", ["/games", "/leaderboards/score"])
def test_any_cursor(ada, bob, path):
    for player in (ada, ada, bob):
        finish_solo(player, 100)
    (sound,) = parse_qs(urlsplit(ada.get(f"{path}?limit=1")["next"]).query)["cursor"]
    digits = st.sampled_from(["f" * 16, "7" + "f" * 15, "8" + "0" * 15, "0" * 16, "f", "-"])
    overwritten = st.builds(
        lambda at, new: sound[:at] + new + sound[at + len(new) :], st.sampled_from(range(0, len(sound), 8)), digits
    )

    @cases(50)
    @given(overwritten | damaged(sound.encode()))
    def send(cursor):
        assert survives(ada, "GET", f"{path}?cursor={quote(cursor)}") in (200, 400)

    send()


def test_any_name_in_a_path(ada):
    @cases(40)
    @given(st.sampled_from(["users", "invites", "leaderboards", "games", "duels"]), escaped)
    def send(kind, name):
        survives(ada, "GET", f"/{kind}/x{name}")

    send()
