"""How long to wait before trying again, and when to give up."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from duel2048.client.errors import ClientError, Unavailable

T = TypeVar("T")

FIRST_WAIT = 0.1
LONGEST_WAIT = 1.0  # short, because a duel's clock runs on through an outage
FAREWELL_SECONDS = 2


class Retries:
    """The failures of one call. `patience` is in seconds, from the first of them."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._deadline: float | None = None
        self._wait = FIRST_WAIT

    async def wait(self, failure: Exception, seconds: float | None = None) -> None:
        """Sleep for `seconds`, or else a growing while. Raises `failure` if that outlasts the patience."""
        if seconds is None:
            # Jitter, so that a restarted server does not get all its clients back in one instant.
            seconds = random.uniform(self._wait / 2, self._wait)
            self._wait = min(self._wait * 2, LONGEST_WAIT)
        now = time.monotonic()
        if self._deadline is None:
            self._deadline = now + self._patience
        if now + seconds >= self._deadline:
            raise failure
        await asyncio.sleep(seconds)


async def until_there_is_room(call: Callable[[], Awaitable[T]]) -> T:
    """For a wait that has no end anyway, such as the queue's: a full server never outlasts it."""
    while True:
        try:
            return await call()
        except Unavailable as refusal:
            if refusal.cause != "busy":
                raise
            await asyncio.sleep(refusal.retry_after or LONGEST_WAIT)


async def farewell(call: Awaitable[object]) -> None:
    """Make a last call on the way out, without letting it fail or hold up the exit."""
    with suppress(ClientError, TimeoutError):
        async with asyncio.timeout(FAREWELL_SECONDS):
            await call
