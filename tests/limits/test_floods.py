"""Clients that send too much or read nothing, against a real server. Each flood is bounded in bytes and time."""

import json
import struct
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from websockets.frames import Opcode

from duel2048.common.limits import LIMITS, RATES
from tests.support.live import start_live
from tests.support.raw import RawSocket, dial, exchange, frame, head
from tests.support.scenes import invite_duel

pytestmark = pytest.mark.postgres

MIB = 1 << 20
FLOOD_BYTES, FLOOD_SECONDS, FLAT_BYTES = 64 * MIB, 3, 16 * MIB
PING = b'{"type": "ping"}'
CHUNKED = head("POST /api/v1/games", "Transfer-Encoding: chunked")


def padded(size):
    return PING.ljust(size)


@contextmanager
def flat_memory(server):
    """Gives a function that sends a piece over and over, until the server stops taking it."""
    process = psutil.Process(server.pid)
    sizes = [process.memory_info().rss]

    def flood(connection, piece):
        batch, until = piece * (MIB // len(piece)), time.monotonic() + FLOOD_SECONDS
        timeout = connection.gettimeout()
        connection.settimeout(1)
        with suppress(OSError):
            for _ in range(FLOOD_BYTES // MIB):
                if time.monotonic() < until:
                    connection.sendall(batch)
                    sizes.append(process.memory_info().rss)
        connection.settimeout(timeout)
        assert server.get("/healthz").is_success
        sizes.append(process.memory_info().rss)

    yield flood
    assert (max(sizes) - sizes[0]) // MIB < FLAT_BYTES // MIB


@pytest.fixture(scope="module")
def server(guarded):
    guarded.servers[0].get("/api/v1/config")  # the first request's imports are no leak
    return guarded.servers[0]


@pytest.mark.parametrize(("over", "status"), [(0, 201), (1, 413)])
def test_a_body_at_its_limit(server, guest, over, status):
    size, token = LIMITS.body_bytes + over, f"Authorization: Bearer {guest['token']}"
    body = b"{}".ljust(size)
    whole = head("POST /api/v1/games", token, f"Content-Length: {size}") + body
    chunked = head("POST /api/v1/games", token, "Transfer-Encoding: chunked")
    chunked += b"%x\r\n%b\r\n0\r\n\r\n" % (size, body)
    assert [exchange(server.url, request)[0] for request in (whole, chunked)] == [status, status]


@pytest.mark.parametrize(("over", "status"), [(0, 200), (1, 413)])
def test_a_head_at_its_limit(server, over, status):
    room = LIMITS.header_bytes - len(head("GET /healthz", "Padding: "))
    assert exchange(server.url, head("GET /healthz", "Padding: " + "x" * (room + over)))[0] == status


def test_a_frame_at_its_limit(server):
    with RawSocket(server.url) as socket:
        assert socket.ask(padded(LIMITS.frame_bytes))["type"] == "pong"
        assert socket.ask(padded(LIMITS.frame_bytes + 1)) == 1009


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        pytest.param(head("POST /api/v1/games", f"Content-Length: {2**40}"), b"x", id="body"),
        pytest.param(CHUNKED, b"1000\r\n" + bytes(4096) + b"\r\n", id="chunks"),
        pytest.param(b"GET /", b"x", id="path"),
        pytest.param(b"GET / HTTP/1.1\r\n", b"Padding: x\r\n", id="headers"),
        pytest.param(CHUNKED + b"0\r\n", b"Padding: " + b"x" * 1000 + b"\r\n", id="trailers"),
        pytest.param(b"", head("GET /healthz"), id="requests sent ahead"),
        pytest.param(b"", b"GET /healthz HTTP/1.1\r\nConnection:upgrade\r\nUpgrade:a\r\n\r\n", id="offers to upgrade"),
    ],
)
def test_memory_stays_flat_under_endless(server, address, start, piece):
    with dial(server.url, address) as connection, flat_memory(server) as flood:
        connection.sendall(start)
        flood(connection, piece)


@pytest.mark.parametrize(
    ("start", "piece", "code"),
    [
        pytest.param(struct.pack("!BBQI", 0x81, 0xFF, 2**40, 0), b"x", 1009, id="frame"),
        pytest.param(frame(b"", fin=False), frame(bytes(4096), Opcode.CONT, fin=False), 1009, id="fragments"),
        pytest.param(frame(b"", fin=False), frame(b"", Opcode.CONT, fin=False), 4429, id="empty fragments"),
        pytest.param(b"", frame(b""), 4429, id="empty frames"),
        pytest.param(b"", frame(bytes(125), Opcode.PING), 4429, id="pings"),
    ],
)
def test_a_socket_gets_its_code_and_memory_stays_flat_under_endless(server, start, piece, code):
    with RawSocket(server.url) as socket, flat_memory(server) as flood:
        socket.write(start)
        flood(socket.connection, piece)
        assert socket.read_to_close()[1] == code


def test_a_flood_is_first_refused_and_then_closed(server):
    count = RATES.frames_per_socket.count
    with RawSocket(server.url) as socket:
        socket.write(frame(PING) * count * 20)
        replies, code = socket.read_to_close()
    assert ({reply["type"] for reply in replies[:count]}, code) == ({"pong"}, 4429)
    assert {reply.get("code") for reply in replies[count:]} - {None} == {"rate_limited"}


def test_a_duel_goes_on_while_one_spectator_floods_and_another_never_reads(guarded, live_player, keep):
    ada, bob = live_player(guarded.url), live_player(guarded.url)
    game, _ = start_live(invite_duel(ada, bob), ada, bob)
    hers, his, deaf, loud = ada.socket(), bob.socket(), keep(RawSocket(guarded.url)), keep(RawSocket(guarded.url))
    for spectator in (deaf, loud):
        assert spectator.ask(json.dumps({"type": "subscribe", "duel": game["duel"]}).encode())["type"] == "duel"
    # A `ref` comes back in the reply. In all they are more than the kernel's buffers and the limit hold.
    bulky = frame(json.dumps({"type": "ping", "ref": "x" * 60_000}).encode())
    for seq in range(1, 11):
        deaf.write(bulky * 29)
        loud.write(frame(PING) * 500)
        assert hers.ask("input", game=game["id"], seq=seq, actions=["left"])["game"]["seq"] == seq
        his.until("progress", lambda progress, seq=seq: progress["seq"] == seq)
    assert (deaf.read_to_close()[1], loud.read_to_close()[1]) == (4408, 4429)
