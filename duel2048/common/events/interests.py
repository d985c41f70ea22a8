"""The topics that this server hears, and the upkeep of their entry in the directory."""

import asyncio
import contextlib
import logging
from typing import NoReturn

from redis.exceptions import RedisError

from duel2048.common.database.batching import Batcher
from duel2048.common.events.directory import Directory

RENEW_SECONDS = 1.0
DEADLINE_SECONDS = 1.0
GAP_SECONDS = 0.02  # between writes that nobody waits for

logger = logging.getLogger(__name__)


class Interests:
    def __init__(self) -> None:
        self._topics: set[str] = set()
        self._changed: set[str] = set()
        self._has_changed = asyncio.Event()
        self._changes = 0  # as the entry counts them; 0 while there is none to be trusted
        self._writes: Batcher[None, None] | None = None

    def add(self, topic: str) -> None:
        if topic not in self._topics:
            self._toggle(topic)

    def discard(self, topic: str) -> None:
        if topic in self._topics:
            self._toggle(topic)

    async def known(self) -> None:
        """Returns once the other processes know of every topic added so far, or at once while Redis is down."""
        if self._writes and self._changes:
            await self._writes.submit(None)

    async def keep_entry(self, directory: Directory, channel: str) -> NoReturn:
        async def write(callers: list[None]) -> list[None]:
            try:
                async with asyncio.timeout(DEADLINE_SECONDS):
                    await self._write(directory, channel)
            except (RedisError, OSError) as error:
                if self._changes:
                    logger.warning(
                        "Redis took no topics (%s); sockets catch up from the database.", type(error).__name__
                    )
                self._changes = 0
            return callers

        self._writes, self._changes = Batcher(write), 0
        while True:
            await self._writes.submit(None)
            await asyncio.sleep(GAP_SECONDS if self._changes else RENEW_SECONDS)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_changed.wait(), RENEW_SECONDS)

    def _toggle(self, topic: str) -> None:
        self._topics ^= {topic}
        self._changed ^= {topic}
        self._has_changed.set()

    async def _write(self, directory: Directory, channel: str) -> None:
        changed, self._changed = self._changed, set()
        self._has_changed.clear()
        added, dropped, expected = changed & self._topics, changed - self._topics, self._changes + 1
        if self._changes and await directory.change(channel, added, dropped, anew=False) == expected:
            self._changes = expected
        else:
            self._changed.clear()
            self._changes = await directory.change(channel, set(self._topics), (), anew=True)
