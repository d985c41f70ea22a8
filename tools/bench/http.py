"""Just enough HTTP for this server's replies. A full client would cost more than the request that it times."""

import asyncio
import re

from tools.bench.report import BenchError
from tools.stack.process import HOST

_REQUEST = "{} {} HTTP/1.1\r\nHost: {}\r\n{}Content-Type: application/json\r\nContent-Length: {}\r\n\r\n"
_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


def identity(token: str | None, address: str | None) -> str:
    """As headers. The server believes a proxy on its own machine about the address."""
    headers = {"Authorization": token and f"Bearer {token}", "X-Forwarded-For": address}
    return "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)


class Http:
    """Keeps its connections open, as a proxy would."""

    def __init__(self, port: int, address: str | None = None) -> None:
        self._port, self._address = port, address
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def call(self, method: str, path: str, token: str | None, body: bytes = b"{}") -> bytes:
        """The body of the API's reply. Raises BenchError unless it is a success."""
        status, reply = await self.ask(method, f"/api/v1{path}", token, body)
        if status >= 300:
            raise BenchError(f"{method} {path} was refused: {reply[:200].decode(errors='replace')}")
        return reply

    async def ask(
        self, method: str, path: str, token: str | None, body: bytes = b"{}", headers: str = ""
    ) -> tuple[int, bytes]:
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        reader, writer = self._idle.pop() if self._idle else await asyncio.open_connection(HOST, self._port)
        headers += identity(token, self._address)
        writer.write(_REQUEST.format(method, path, HOST, headers, len(body)).encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        reply = await reader.readexactly(int(length[1])) if length else b""
        self._idle.append((reader, writer))
        return int(head[9:12]), reply

    async def hang_up_on(self, path: str, *, after: float) -> None:
        _, writer = await asyncio.open_connection(HOST, self._port)
        writer.write(_REQUEST.format("GET", path, HOST, identity(None, self._address), 0).encode())
        await asyncio.sleep(after)
        writer.close()
