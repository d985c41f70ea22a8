"""Just enough of a WebSocket client for this server, which neither fragments nor compresses."""

import asyncio
import base64
import os
from typing import cast

from tools.bench.http import identity
from tools.bench.report import BenchError
from tools.stack.process import HOST

_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A
_HANDSHAKE = (
    "GET /ws/v1 HTTP/1.1\r\nHost: {}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {}\r\n{}\r\n"
)


class Wire(asyncio.Protocol):
    """Subclasses take each frame after `hello` in `received`."""

    lost: str | None = None  # why the server closed it, if it did
    hello = b""

    async def open(self, port: int, token: str | None, address: str | None = None) -> None:
        """Returns once `hello` has come."""
        loop = asyncio.get_running_loop()
        self._greeted: asyncio.Future[None] | None = loop.create_future()
        greeted, self._upgraded, self._unread = self._greeted, False, b""
        self.lost = None
        await loop.create_connection(lambda: self, HOST, port)
        key = base64.b64encode(os.urandom(16)).decode()
        self._token = token
        self._transport.write(_HANDSHAKE.format(HOST, key, identity(token, address)).encode())
        await greeted

    def received(self, text: bytes) -> None:
        pass

    def send(self, text: bytes, opcode: int = _TEXT) -> None:
        """Under 64 KiB. The mask is zero, which changes nothing here and is the same work for the server."""
        size = b"%c" % (0x80 | len(text)) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
        if not self._transport.is_closing():
            self._transport.write(b"%c%b\0\0\0\0%b" % (opcode, size, text))

    def close(self) -> None:
        self.send((1000).to_bytes(2), _CLOSE)
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        self.lost = self.lost or f"a socket was dropped ({error or 'no close frame'})"
        if self._greeted and not self._greeted.done():
            self._greeted.set_exception(BenchError(self.lost))

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        at, end = 0 if self._upgraded else self._skip_handshake(data), len(data)
        while self._upgraded and end - at >= 2:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            if data[at] == _TEXT and not self._greeted:
                self.received(data[start : start + size])
            else:
                self._handle_rare(data[at], data[start : start + size])
            at = start + size
        self._unread = data[at:]

    def _skip_handshake(self, data: bytes) -> int:
        head, complete, _ = data.partition(b"\r\n\r\n")
        if not complete:
            return 0
        if not head.startswith(b"HTTP/1.1 101"):
            self._give_up(f"a socket was refused: {head.splitlines()[0].decode()}")
            return len(data)
        self._upgraded = True
        if self._token is None:
            self.send(b'{"type":"auth","token":null}')
        return len(head) + len(complete)

    def _handle_rare(self, opcode: int, payload: bytes) -> None:
        if opcode == _PING:
            self.send(payload, _PONG)
        elif opcode == _CLOSE:
            self._give_up(f"a socket was closed with {int.from_bytes(payload[:2])} {payload[2:].decode()}")
        elif opcode == _TEXT and self._greeted:
            greeted, self._greeted, self.hello = self._greeted, None, payload
            if not greeted.done():
                greeted.set_result(None)

    def _give_up(self, why: str) -> None:
        self.lost = why
        self._transport.close()
