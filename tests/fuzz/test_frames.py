"""The socket's protocol, fed by hand: how TCP cuts the stream must never matter."""

import asyncio
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from duel2048.common.limits import LIMITS
from duel2048.server.socket_protocol import SocketProtocol
from tests.support.fuzzing import cases
from tests.support.raw import frame
from tests.support.transport import Transport, settle


async def converse(pieces):
    """The messages that the application is given, the pongs that the client gets, and its close code."""
    messages = []

    async def application(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while (event := await receive())["type"] == "websocket.receive":
            messages.append(event["text"].encode() if "text" in event else event["bytes"])

    config = Config(application, log_config=None, ws_max_size=LIMITS.frame_bytes, ws_per_message_deflate=False)
    protocol, transport, client = (
        SocketProtocol(config, ServerState(), {}),
        Transport(),
        ClientProtocol(parse_uri("ws://127.0.0.1")),
    )
    protocol.connection_made(transport)
    client.send_request(client.connect())
    for piece in [b"".join(client.data_to_send()), *pieces]:
        if piece and not transport.closed:
            protocol.data_received(piece)
            await settle()
    client.receive_data(bytes(transport.written))
    pongs = [bytes(event.data) for event in client.events_received()[1:] if event.opcode is Opcode.PONG]
    assert client.close_rcvd or not transport.closed, "dropped with no close code"
    protocol.connection_lost(None)
    return messages, pongs, client.close_rcvd and client.close_rcvd.code


def cut(data, places):
    return [data[start:end] for start, end in pairwise([0, *sorted(places), len(data)])]


@st.composite
def conversations(draw):
    """Messages, pings, and the frames that carry them."""
    messages, pings, frames = [], [], []
    for size in draw(st.lists(st.sampled_from([0, 1, 20, 125, 126, 127, 65_535, LIMITS.frame_bytes]), max_size=5)):
        messages.append((draw(st.text(st.characters(codec="ascii"), min_size=3, max_size=3)).encode() * size)[:size])
        fragments = cut(messages[-1], draw(st.lists(st.integers(0, size), max_size=2)))
        for number, fragment in enumerate(fragments, 1):
            opcode = draw(st.sampled_from([Opcode.TEXT, Opcode.BINARY])) if number == 1 else Opcode.CONT
            frames.append(frame(fragment, opcode, fin=number == len(fragments)))
            # The library counts a ping between fragments toward their limit.
            for ping in draw(st.lists(st.binary(max_size=min(3, LIMITS.frame_bytes - size)), max_size=1)):
                pings.append(ping)
                frames.append(frame(ping, Opcode.PING))
    return messages, pings, frames


def split(data, frames):
    """The frames as one stream, cut mostly in their headers."""
    places, at = [], 0
    for each in frames:
        places += [at + place % len(each) for place in data.draw(st.lists(st.integers(-1, 14), max_size=2))]
        at += len(each)
    return cut(b"".join(frames), places)


@cases(100)
@given(conversations(), st.data())
def test_any_split_gives_the_same_messages_and_pongs(conversation, data):
    messages, pings, frames = conversation
    assert asyncio.run(converse(split(data, frames))) == (messages, pings, None)


@cases(60)
@given(conversations(), st.data())
def test_a_wrong_frame_closes_with_its_code_and_nothing_after_it_is_heard(conversation, data):
    messages, _, frames = conversation
    half = bytes(LIMITS.frame_bytes // 2 + 1)
    wrong = {
        "too large": ([frame(half * 2)], 1009),
        "too large together": ([frame(half, fin=False), frame(half, Opcode.CONT)], 1009),
        "not UTF-8": ([frame(b'{"a": "\xff"}')], 1007),
        "unmasked": ([b"\x81\x02{}"], 1002),
        "reserved bit": ([b"\xc1" + frame(b"{}")[1:]], 1002),
        "unknown opcode": ([b"\x83" + frame(b"{}")[1:]], 1002),
        "stray fragment": ([frame(b"{}", Opcode.CONT)], 1002),
        "message within a message": ([frame(b"{", fin=False), frame(b"{}")], 1002),
    }
    fault, code = wrong[data.draw(st.sampled_from(sorted(wrong)))]
    heard, _, closed = asyncio.run(converse(split(data, [*frames, *fault, frame(b"too late")])))
    assert (heard, closed) == (messages[: len(heard)], code)
