"""Just enough HTTP for this server's replies. A full client would cost more than the request that it times."""

import asyncio
import re

from tools.bench.report import BenchError
from tools.stack.process import HOST

_REQUEST = "{} /api/v1{} HTTP/1.1\r\nHost: {}\r\n{}Content-Type: application/json\r\nContent-Length: {}\r\n\r\n"
_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


def authorization(token: str | None) -> str:
    return f"Authorization: Bearer {token}\r\n" if token else ""


class Http:
    """Keeps its connections open, as a proxy would."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def call(self, method: str, path: str, token: str | None, body: bytes = b"{}") -> bytes:
        """The reply's body. Raises BenchError unless it is a success."""
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        reader, writer = self._idle.pop() if self._idle else await asyncio.open_connection(HOST, self._port)
        writer.write(_REQUEST.format(method, path, HOST, authorization(token), len(body)).encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        reply = await reader.readexactly(int(length[1])) if length else b""
        self._idle.append((reader, writer))
        if not head.startswith(b"HTTP/1.1 2"):
            raise BenchError(f"{method} {path} was refused: {reply[:200].decode(errors='replace')}")
        return reply
