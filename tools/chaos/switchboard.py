"""The clients' one address: a load balancer on loopback that can lose the reply to a committed write."""

import asyncio
import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from tools.stack.process import HOST

# Only the reply to inputs that have just been stored has a step in it.
_STORED = b'"steps":[{'
_WRITES = (b"POST ", b"PUT ", b"DELETE ")
STRANDED_SECONDS = 15


class _Call:
    """One client's connection, and the one to a server that it is joined to."""

    def __init__(self, client: asyncio.StreamWriter, server: asyncio.StreamWriter) -> None:
        self.client, self.server = client, server
        self.writing = False

    def line_of(self, reply: bytes) -> str | None:
        """`requests` or `sockets` if these bytes tell of a commit."""
        if self.writing:
            return "requests" if reply.startswith(b"HTTP/1.1 2") else None
        return "sockets" if _STORED in reply else None


class Switchboard:
    def __init__(self, ports: Sequence[int]) -> None:
        self.cuts: Counter[str] = Counter()  # replies lost, by line
        self.silent: set[int] = set()  # ports that get no new connection while another will take it
        self._ports = ports
        self._orders: dict[str, list[bool]] = {}
        self._calls: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._listener = await asyncio.start_server(self._answer, HOST, 0, backlog=1000)
        self.url = f"http://{HOST}:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listener.close()
        for call in self._calls:
            call.cancel()
        await asyncio.gather(*self._calls, return_exceptions=True)

    def cut_next(self, line: str, count: int, *, strand: bool) -> None:
        """Drop the next replies to commits, with their connections. With `strand`, the server is not told."""
        self._orders.setdefault(line, []).extend([strand] * count)

    def cut_no_more(self) -> None:
        self._orders.clear()

    def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        call = asyncio.create_task(self._connect(reader, writer))
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        call.add_done_callback(lambda _: writer.close())

    async def _connect(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        for port in sorted(self._ports, key=lambda port: (port in self.silent, random.random())):
            try:
                from_server, to_server = await asyncio.open_connection(HOST, port)
            except OSError:
                continue
            call = _Call(to_client, to_server)
            requests = asyncio.create_task(self._pass_requests(from_client, call))
            try:
                if await self._pass_replies(from_server, call):
                    requests.cancel()
                    to_client.transport.abort()
                    await asyncio.sleep(STRANDED_SECONDS)
            finally:
                requests.cancel()
                to_server.close()
            return

    async def _pass_requests(self, from_client: asyncio.StreamReader, call: _Call) -> None:
        with suppress(OSError):
            while (data := await from_client.read(65_536)) and not call.server.is_closing():
                if data.startswith((b"GET ", *_WRITES)):
                    call.writing = data.startswith(_WRITES)
                call.server.write(data)
        call.server.close()

    async def _pass_replies(self, from_server: asyncio.StreamReader, call: _Call) -> bool:
        """Until either side hangs up or a reply is cut. True if the server is to be left waiting."""
        with suppress(OSError):
            while (data := await from_server.read(65_536)) and not call.client.is_closing():
                if (line := call.line_of(data)) and self._orders.get(line):
                    self.cuts[line] += 1
                    return self._orders[line].pop()
                call.client.write(data)
        return False
