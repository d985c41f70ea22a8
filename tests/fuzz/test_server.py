"""Bad input to a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from websockets.frames import Opcode

from tests.support.contract import check_frame
from tests.support.fuzzing import cases, damaged, encoded, spoiled
from tests.support.live import start_live
from tests.support.raw import RawSocket, dial, exchange, frame, head
from tests.support.scenes import invite_duel

UPGRADE = ("Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", f"Sec-WebSocket-Key: {'A' * 22}==")


def is_text(payload):
    return payload.decode(errors="replace").encode() == payload


def test_a_text_frame_that_is_not_utf_8_closes_with_1007_and_logs_nothing(stack):
    with RawSocket(stack.url) as socket:
        assert socket.ask(b'{"type": "ping", "ref": "\xff"}', Opcode.BINARY)["code"] == "invalid"
        assert socket.ask(b'{"type": "ping", "ref": "\xff"}') == 1007
    assert "UTF-8" not in stack.logs()


def test_any_frame_or_move_is_answered_and_disturbs_no_other_player(stack, live_player):
    ada, bob, cyd = (live_player(stack.url) for _ in range(3))
    game, _ = start_live(invite_duel(ada, bob), ada, bob)
    neighbour, own, done = cyd.socket(), cyd.post("/games")["id"], Event()
    move, duel = {"seq": 1, "actions": ["left"]}, {"duel": game["duel"], "ref": 1}
    frames = st.one_of(
        *(spoiled({"type": "input", "game": target, "ref": 1} | move) for target in (game["id"], own)),
        *(spoiled({"type": kind, "emoji": "👍"} | duel) for kind in ("react", "subscribe", "unsubscribe", "ping")),
    )

    def play_on():
        """Its moves share the writer's batches with whatever else gets that far."""
        seq = 0
        while not done.is_set():
            seq += 1
            assert neighbour.ask("input", game=own, seq=seq, actions=["left"])["game"]["seq"] == seq
        return seq

    @cases(150)
    @given(frames, st.sampled_from([Opcode.TEXT, Opcode.BINARY]))
    @example(encoded(move | {"type": "input", "game": game["id"], "seq": "\x1c1"}), Opcode.TEXT)
    @example(encoded(move | {"type": "input", "game": game["id"], "seq": 2**31 - 1}), Opcode.TEXT)
    @example(encoded({"type": "ping", "ref": 10**400}), Opcode.TEXT)
    def send_frame(payload, opcode):
        opcode = opcode if is_text(payload) else Opcode.BINARY
        socket.write(frame(payload, opcode) + frame(b'{"type": "ping", "ref": "last"}'))
        replies = [socket.read()]
        while replies[-1].get("ref") != "last":
            replies.append(socket.read())
        assert len(replies) > 1
        for reply in replies:
            assert reply.get("status", 200) < 500
            check_frame({name: value for name, value in reply.items() if name != "ref"})

    @cases(60)
    @given(spoiled(move))
    @example(encoded(move | {"seq": "\x1c1"}))
    def post_move(body):
        headers = f"Authorization: Bearer {ada.token}", f"Content-Length: {len(body)}"
        assert exchange(stack.url, head(f"POST /api/v1/games/{game['id']}/inputs", *headers) + body)[0] < 500

    with ThreadPoolExecutor() as pool, RawSocket(stack.url, ada.token) as socket:
        playing = pool.submit(play_on)
        try:
            send_frame()
            post_move()
        finally:
            done.set()
    assert playing.result() == cyd.get(f"/games/{own}")["seq"] > 0


@cases(40)
@given(spoiled({"type": "auth", "token": "wrong", "ref": 1}))
def test_any_first_frame_gets_hello_or_a_close_code(stack, payload):
    with RawSocket(stack.url, first=payload) as socket:
        assert socket.greeting in ((4400, 4401) if is_text(payload) else (1007,)) or socket.greeting["user"] is None


HEADERS = ("Authorization: Bearer wrong", "Content-Type: text/plain; charset=utf-8", "Origin: http://a", "Cookie: a=b")


@cases(100)
@given(
    damaged(head("GET /api/v1/duels?live=true", *HEADERS)[:-4])
    | damaged(head("GET /admin/login/?next=/", *HEADERS)[:-4])
    | damaged(head("GET /ws/v1?a=b", *UPGRADE)[:-4])
)
@example(head("GET /ws/v1?é", *UPGRADE))
@example(head("GET /ws/é", *UPGRADE))
@example(head("GET /ws/v1", *UPGRADE, "Authorization: Bearer \xff"))
@example(head("GET /api/v1/me", "Authorization: Bearer \xff"))
@example(head("GET /api/v1/config", "Origin: http://["))
@example(head("GET http://127.0.0.1"))
@example(head("OPTIONS *"))
@example(head("CONNECT /"))
def test_any_head_gets_a_reply(stack, request_head):
    with dial(stack.url) as connection:
        connection.sendall(request_head + b"\r\n\r\n")
        assert connection.recv(10) in (b"HTTP/1.1 1", b"HTTP/1.1 2", b"HTTP/1.1 3", b"HTTP/1.1 4")


@pytest.mark.parametrize("parameter", ["charset=hex", "charset=utf-16", "charset=undefined", "a*=nothing''%ff"])
def test_a_content_types_parameters_do_not_change_how_a_request_is_read(stack, parameter):
    request = head("GET /api/v1/leaderboards/score?limit=%30", f"Content-Type: application/json; {parameter}")
    status, body = exchange(stack.url, request)
    assert (status, list(json.loads(body)["errors"])) == (400, ["limit"])
