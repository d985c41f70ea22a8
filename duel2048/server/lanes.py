"""Which request gets a thread next. Each class of work has threads of its own, at which clients take turns."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from django.conf import settings

from duel2048.common.limits.load import Line, Work, turn_away


class Lane:
    """A client has at most `each` requests running or in the common line. The rest of its own wait behind those."""

    def __init__(
        self,
        work: Work,
        threads: int,
        *,
        each: int,
        by_address: bool = False,
        longest_wait_seconds: float | None = None,
    ) -> None:
        self.work, self.line = work, Line()
        self.by_address = by_address  # for slow work, so that more tokens buy no more turns
        self._each, self._longest_wait_seconds = each, longest_wait_seconds
        self._free = asyncio.Semaphore(threads)
        self._of_clients: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, client: Hashable) -> AsyncIterator[None]:
        """A request that would hardly get its turn in time is refused at once."""
        longest = self._longest_wait_seconds if settings.FULL_AT_MS else None
        if longest and self.line.waited_seconds() > longest / 3:
            raise turn_away(self.work)
        own = self._of_clients.setdefault(client, asyncio.Semaphore(self._each))
        try:
            async with asyncio.timeout(longest) as patience, own:
                place = self.line.join()
                try:
                    async with self._free:
                        self.line.leave(place)
                        patience.reschedule(None)
                        yield
                finally:
                    self.line.leave(place)
        except TimeoutError:
            if patience.expired():
                raise turn_away(self.work) from None
            raise


def make_lanes() -> dict[Work, Lane]:
    """More threads would only take turns at the interpreter."""
    lanes = [
        Lane("move", 4, each=2),
        Lane("play", 3, each=2),
        Lane("admin", 2, each=2, by_address=True),
        # SQLite has one writer, so a second would only stand in its line ahead of a `ready`.
        Lane("start", 1 if settings.EMBEDDED else 2, each=2, longest_wait_seconds=10),
        Lane("password", 2, each=2, by_address=True, longest_wait_seconds=60),  # a hash takes 100 MiB
        Lane("browse", 2, each=2, longest_wait_seconds=10),
        Lane("heavy", 2, each=1, by_address=True, longest_wait_seconds=15),
        Lane("export", 1, each=1, by_address=True, longest_wait_seconds=300),
    ]
    return {lane.work: lane for lane in lanes}
