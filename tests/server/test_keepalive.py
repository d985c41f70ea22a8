"""A socket is closed for not answering a ping only if the server has read all that it sent."""

import asyncio
import socket
from contextlib import asynccontextmanager

import uvicorn
from websockets.asyncio.client import connect

from duel2048.gateway.closing import Close
from duel2048.server.socket_protocol import SocketProtocol

PING_SECONDS = 0.2


@asynccontextmanager
async def slow_server(closes):
    """It takes several pings' time over its first frame, and then echoes."""

    async def application(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await asyncio.sleep(5 * PING_SECONDS)
        while (message := await receive())["type"] == "websocket.receive":
            await send({"type": "websocket.send", "text": message["text"]})
        closes.put_nowait(message)

    pings = {"ws_ping_interval": PING_SECONDS, "ws_ping_timeout": PING_SECONDS}
    server = uvicorn.Server(uvicorn.Config(application, ws=SocketProtocol, lifespan="off", log_config=None, **pings))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield f"ws://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await serving


async def test_a_pong_that_lies_behind_unread_frames_counts():
    async with slow_server(asyncio.Queue()) as url, connect(url, proxy=None) as client:
        await client.send("a move")
        assert await client.recv() == "a move"


async def test_a_client_that_does_not_read_is_closed():
    async with slow_server(closes := asyncio.Queue()) as url, connect(url, proxy=None) as client:
        client.transport.pause_reading()
        await asyncio.wait_for(closes.get(), 60)
        client.transport.resume_reading()
        await client.wait_closed()
        assert client.close_code == Close.NOT_READING
