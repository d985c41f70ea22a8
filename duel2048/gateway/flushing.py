"""One callback a turn of the loop, for all the sockets that have something to write."""

import asyncio
from collections.abc import Callable
from functools import lru_cache


class Flusher:
    __slots__ = ("_due", "_loop")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._due: list[Callable[[], None]] = []

    def soon(self, flush: Callable[[], None]) -> None:
        if not self._due:
            self._loop.call_soon(self._flush_all)
        self._due.append(flush)

    def _flush_all(self) -> None:
        due, self._due = self._due, []
        for flush in due:
            flush()


@lru_cache(maxsize=1)
def flusher_of(loop: asyncio.AbstractEventLoop) -> Flusher:
    return Flusher(loop)
