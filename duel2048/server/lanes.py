"""Which request gets a thread next. Each class of work has threads of its own, at which clients take turns."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from django.conf import settings

from duel2048.common.limits.load import Line, Work, turn_away
from duel2048.common.limits.turns import Turns


class Lane:
    """A caller, or an address, has only so many requests running or in the common line."""

    def __init__(
        self,
        work: Work,
        threads: int,
        *,
        each_caller: int | None = None,
        each_address: int | None = None,
        longest_wait_seconds: float | None = None,
    ) -> None:
        self.work, self.line = work, Line()
        self._callers, self._addresses = Turns(each_caller), Turns(each_address)
        self._longest_wait_seconds = longest_wait_seconds
        self._free = asyncio.Semaphore(threads)

    @asynccontextmanager
    async def turn(self, caller: Hashable, address: str) -> AsyncIterator[None]:
        """A request that would hardly get its turn in time is refused at once."""
        longest = self._longest_wait_seconds if settings.FULL_AT_MS else None
        if longest and self.line.waited_seconds() > longest / 3:
            raise turn_away(self.work)
        try:
            async with asyncio.timeout(longest) as patience, self._callers.of(caller), self._addresses.of(address):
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
    """More threads would only take turns at the interpreter. For slow work, more tokens buy no more turns."""
    lanes = [
        # A wait in this line interrupts duels, so one address always leaves a thread free.
        Lane("move", 5, each_caller=2, each_address=4 if settings.RATE_LIMITS else None),
        Lane("play", 3, each_caller=2),
        Lane("admin", 2, each_address=2),
        # SQLite has one writer, so a second would only stand in its line ahead of a `ready`.
        Lane("start", 1 if settings.EMBEDDED else 2, each_caller=2, longest_wait_seconds=10),
        Lane("password", 2, each_address=2, longest_wait_seconds=60),  # a hash takes 100 MiB
        Lane("browse", 2, each_caller=2, longest_wait_seconds=10),
        Lane("heavy", 2, each_address=1, longest_wait_seconds=15),
        Lane("export", 1, each_address=1, longest_wait_seconds=300),
    ]
    by_work = {lane.work: lane for lane in lanes}
    return by_work | {"download": by_work["export"]}
