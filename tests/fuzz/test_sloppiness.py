"""What ordinary clients get slightly wrong works, or is told its cause: by REST and by socket."""

import codecs
import json

import pytest
from websockets.frames import Opcode

from tests.support.fuzzing import encoded
from tests.support.raw import RawSocket, exchange, head
from tests.support.scenes import invite_duel

MOVE = {"seq": 1, "actions": ["left"]}
# Each writes a move, given the other fields that it needs.
WRITTEN = {
    "a byte-order mark": lambda more: codecs.BOM_UTF8 + encoded(MOVE | more),
    "capitals": lambda more: encoded(MOVE | more | {"actions": ["LEFT"]}),
    "a number as a string": lambda more: encoded(MOVE | more | {"seq": "1"}),
    "a number as a float": lambda more: encoded(MOVE | more | {"seq": 1.0}),
    "an unknown field": lambda more: encoded(MOVE | more | {"score": 2048}),
    "a line ending": lambda more: encoded(MOVE | more) + b"\r\n",
}
HEADERS = {
    "a charset": {"Content-Type": "application/json; charset=utf-8"},
    "curl's form type": {"Content-Type": "application/x-www-form-urlencoded"},
    "fetch's text type": {"Content-Type": "text/plain;charset=UTF-8"},
    "bearer in lower case": {"Authorization": "bearer {token}"},
    "an offer of HTTP/2": {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""},
}


@pytest.fixture
def ada(stack, live_player):
    return live_player(stack.url)


@pytest.fixture(params=["server", "view"])
def post_move(request, stack):
    """Through a server, which tidies the headers first, and straight to the view."""
    player = request.getfixturevalue("ada" if request.param == "server" else "bob")

    def post(body, headers=None):
        path = f"/games/{player.post('/games')['id']}/inputs"
        given = {"Authorization": "Bearer {token}"} | (headers or {})
        given = {name: value.format(token=player.token) for name, value in given.items()}
        if request.param == "view":
            return player.request("POST", path, body, given.pop("Content-Type", ""), given).json()
        lines = [f"Content-Length: {len(body)}", *map(": ".join, given.items())]
        return json.loads(exchange(stack.url, head(f"POST /api/v1{path}", *lines) + body)[1])

    return post


def played(reply):
    assert "steps" in reply, reply
    return [(step["seq"], step["action"]) for step in reply["steps"]]


@pytest.mark.parametrize("way", WRITTEN)
def test_a_move_by_rest_is_taken_with(db, post_move, way):
    assert played(post_move(WRITTEN[way]({}))) == [(1, "left")]


@pytest.mark.parametrize("way", HEADERS)
def test_a_move_by_rest_is_taken_under(db, post_move, way):
    assert played(post_move(encoded(MOVE), HEADERS[way])) == [(1, "left")]


@pytest.mark.parametrize(
    ("body", "cause"),
    [(b"", "seq"), (b"seq=1&actions=left", "JSON"), (b"{'seq': 1}", "JSON"), (b'{"seq": 1, "actions": "up"}', "list")],
)
def test_a_move_that_cannot_be_read_is_told_why(db, post_move, body, cause):
    assert cause in post_move(body)["detail"]


@pytest.mark.parametrize("opcode", [Opcode.TEXT, Opcode.BINARY])
def test_a_move_by_socket_is_taken_in_each_way(stack, ada, opcode):
    games = [ada.post("/games")["id"] for _ in WRITTEN]
    with RawSocket(stack.url, ada.token) as socket:
        for write, game in zip(WRITTEN.values(), games, strict=True):
            reply = socket.ask(write({"type": "input", "game": game}), opcode)
            while reply["type"] == "game_changed":
                reply = socket.read()
            assert played(reply) == [(1, "left")]


def test_a_socket_takes_bearer_in_lower_case(stack, ada):
    with RawSocket(stack.url, headers={"authorization": f"bearer {ada.token}"}, first=b'{"type": "ping"}') as socket:
        assert socket.greeting["user"]["id"] == ada.id


@pytest.mark.parametrize("headers", [(), ("Content-Length: 0", "Content-Type: application/json")])
def test_a_post_needs_no_body(stack, ada, headers):
    assert exchange(stack.url, head("POST /api/v1/games", f"Authorization: Bearer {ada.token}", *headers))[0] == 201


def test_a_heart_needs_no_variation_selector(stack, ada, live_player):
    bob = live_player(stack.url)
    duel, hers, his = invite_duel(ada, bob)["id"], ada.socket(), bob.socket()
    ada.post(f"/duels/{duel}/reactions", {"emoji": "\N{HEAVY BLACK HEART}"})
    assert hers.ask("react", duel=duel, emoji="\N{HEAVY BLACK HEART}")["type"] == "ok"
    assert [his.until("reaction")["emoji"] for _ in range(2)] == ["❤️"] * 2
