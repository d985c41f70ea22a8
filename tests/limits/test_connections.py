"""What one connection can make a server hold, with its protocol fed by hand."""

import asyncio

import pytest
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from duel2048.common.limits import RATES
from duel2048.server.http_protocol import HttpProtocol
from duel2048.server.socket_protocol import SocketProtocol
from tests.support.raw import frame, head
from tests.support.transport import Transport, settle


async def waiting(scope, receive, send):
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
    while "disconnect" not in (await receive())["type"]:
        pass


def connect(protocol_class):
    transport = Transport()
    transport.protocol = protocol_class(Config(waiting, log_config=None, timeout_keep_alive=0), ServerState(), {})
    transport.protocol.connection_made(transport)
    return transport.protocol, transport


@pytest.mark.parametrize(("sent", "closed"), [(b"", True), (b"GET / HT", True), (head("GET /"), False)])
async def test_a_connection_with_no_whole_head_counts_as_idle(sent, closed):
    protocol, transport = connect(HttpProtocol)
    if sent:
        protocol.data_received(sent)
    await asyncio.sleep(0.001)  # a later timer than the idle one
    assert transport.closed is closed
    protocol.connection_lost(None)
    await settle()


async def test_a_socket_that_floods_is_written_its_code_and_nothing_more():
    (protocol, transport), client = connect(SocketProtocol), ClientProtocol(parse_uri("ws://127.0.0.1"))
    client.send_request(client.connect())
    protocol.data_received(b"".join(client.data_to_send()))
    await settle()
    protocol.data_received(frame(b"", Opcode.PING) * 20 * RATES.frames_per_socket.count)
    written = bytes(transport.written)
    protocol.data_received(frame(bytes(125), Opcode.PING) * 100)
    client.receive_data(written)
    assert (transport.written, transport.closed, client.close_rcvd.code) == (written, False, 4429)
    protocol.connection_lost(None)
    await settle()
