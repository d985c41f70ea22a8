"""Every frame, sent by everyone to a real server, and what its events and log give away. A new frame needs a row."""

import json
from contextlib import ExitStack, closing
from types import SimpleNamespace

import httpx
import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed

from duel2048.gateway.handlers import HANDLERS
from tests.support.contract import nodes
from tests.support.live import LivePlayer, Socket, start_live
from tests.support.scenes import invite_duel
from tools.stack import wait_for

NO, WHO, SHUT = "forbidden", "unauthenticated", 4401

CALLERS =          ("owner", "opponent", "stranger", "banned", "nobody")  # fmt: skip
TABLE = {
    "auth":        ("hello", "hello", "hello", SHUT, "hello"),
    "subscribe":   ("duel",  "duel",  "duel",  SHUT, "duel"),
    "input":       ("game",  NO,      NO,      SHUT, WHO),
    "react":       ("ok",    "ok",    NO,      SHUT, WHO),
    "ping":        ("pong",  "pong",  "pong",  SHUT, "pong"),
    "unsubscribe": ("ok",    "ok",    "ok",    SHUT, "ok"),
}  # fmt: skip
BAN = "from accounts.models import User; User.objects.filter(id='{}').update(banned_until='2999-01-01T00:00Z')"


@pytest.fixture(scope="module")
def played(request):
    """A whole duel in which everyone tries everything: their answers, and all that they heard before its end."""
    stack = request.getfixturevalue("embedded" if settings.EMBEDDED else "cluster")
    with ExitStack() as opened:
        players = {name: opened.enter_context(closing(LivePlayer(stack.url))) for name in CALLERS[:-1]}
        tokens = {name: player.token for name, player in players.items()} | {"nobody": None}
        owner, opponent, banned = players["owner"], players["opponent"], players["banned"]
        own_game = banned.post("/games")
        stack.manage("shell", "-c", BAN.format(banned.id))
        duel = invite_duel(owner, opponent)
        game, other_game = start_live(duel, owner, opponent)
        fields = {"duel": duel["id"], "game": game["id"], "seq": 1, "actions": ["left"], "emoji": "👍"}

        answers, heard, sockets = {kind: [] for kind in TABLE}, {}, {}
        for name in CALLERS:
            socket = opened.enter_context(closing(Socket(stack.urls[-1])))
            for kind in TABLE:
                if name == "banned":
                    socket = opened.enter_context(closing(Socket(stack.urls[-1])))
                    socket.send("auth", token=tokens[name])
                    answers[kind].append(closed_after(socket, kind, fields | {"game": own_game["id"]}))
                else:
                    reply = socket.ask(kind, token=tokens[name], **fields)
                    answers[kind].append(reply.get("code", reply["type"]))
                    heard.setdefault(name, []).append(reply)
            if name != "banned":
                sockets[name] = socket
                heard[name].append(socket.ask("subscribe", duel=duel["id"]))

        # On Postgres this route has a second implementation, which only a real server uses.
        move = {"seq": 2, "actions": ["down"]}
        by_rest = [post(stack, f"/games/{game['id']}/inputs", tokens[name], move) for name in CALLERS]
        by_rest.append(post(stack, f"/games/{own_game['id']}/inputs", banned.token, move | {"seq": 1}))
        opponent.send(other_game, "right", "up")
        for name, socket in sockets.items():
            for mover in {owner.id, opponent.id} - {name in players and players[name].id}:
                seen = socket.until(
                    "progress", lambda frame, mover=mover: (frame["player"], frame["seq"]) == (mover, 2)
                )
                heard[name].append(seen)
            heard[name] += [socket.ask("ping"), *socket.unread]

        # A careless client, which the log must not make worse.
        httpx.get(f"{stack.url}/api/v1/me?token={owner.token}", trust_env=False, verify=False, timeout=20)
        opened.enter_context(closing(Socket(stack.url, path=f"/ws/v1?token={owner.token}"))).ask("auth", token=None)
        seed = owner.post(f"/duels/{duel['id']}/resign")["seed"]
        wait_for(lambda: f"{duel['id']}/resign" in stack.servers[0].output(), "the last log line")
        return SimpleNamespace(
            answers=answers,
            by_rest=by_rest,
            heard=heard,
            ids={name: player.id for name, player in players.items()},
            secrets=[seed, *filter(None, tokens.values())],
            log="".join(process.output() for process in stack.processes),
        )


def closed_after(socket, kind, fields):
    with pytest.raises(ConnectionClosed) as closed:
        socket.ask(kind, **fields)
    assert socket.unread == []
    return closed.value.rcvd.code


def post(stack, path, token, body):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    reply = httpx.post(
        f"{stack.url}/api/v1{path}", json=body, headers=headers, trust_env=False, verify=False, timeout=20
    )
    return reply.json().get("code", reply.status_code)


def test_every_frame_has_a_row():
    assert set(TABLE) == {"auth", *HANDLERS}


@pytest.mark.parametrize("kind", TABLE)
def test_each_caller_gets_their_due(played, kind):
    assert dict(zip(CALLERS, played.answers[kind], strict=True)) == dict(zip(CALLERS, TABLE[kind], strict=True))


def test_moves_by_rest_are_guarded_on_a_real_server_too(played):
    assert played.by_rest == [200, NO, NO, "banned", WHO, "banned"]


def test_a_socket_shows_no_board_but_its_own(played):
    shown = {
        name: {node["player"] for node in nodes(frames) if node.keys() & {"board", "legal"}}
        for name, frames in played.heard.items()
    }
    own = {name: {played.ids[name]} for name in ("owner", "opponent")}
    assert shown == own | {"stranger": set(), "nobody": set()}


def test_no_frame_or_log_line_shows_a_token_or_the_seed(played):
    assert [secret for secret in played.secrets if secret in json.dumps(played.heard) + played.log] == []
    assert "board" not in played.log.replace("leaderboard", "")
