"""Knows when Postgres is down or frozen. A thread that is stuck on it cannot be freed, but its caller can."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, NoReturn, TypeVar

from duel2048.common.database.postgres import POSTGRES_DOWN, AsyncPostgres
from duel2048.common.errors import unavailable

_T = TypeVar("_T")

CHECK_EVERY_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Watchdog:
    def __init__(self) -> None:
        self._database_up = True
        self._waiting: set[asyncio.Timeout] = set()

    async def guard(self, work: Coroutine[Any, Any, _T]) -> _T:
        """Raises `unavailable` if the database is down, or goes down before `work` is done."""
        if not self._database_up:
            work.close()
            raise unavailable()
        deadline = asyncio.timeout(None)
        try:
            async with deadline:
                self._waiting.add(deadline)
                return await work
        except TimeoutError:
            raise unavailable() from None
        finally:
            self._waiting.discard(deadline)

    async def watch(self) -> NoReturn:
        postgres = AsyncPostgres(deadline_seconds=2)
        try:
            while True:
                try:
                    await postgres.fetch("SELECT 1")
                except POSTGRES_DOWN:
                    self._went_down()
                else:
                    self._came_up()
                await asyncio.sleep(CHECK_EVERY_SECONDS if self._database_up else CHECK_EVERY_SECONDS / 5)
        finally:
            await postgres.close()

    def _went_down(self) -> None:
        if self._database_up:
            logger.error("Postgres is not answering; requests get 503 until it does.")
        self._database_up = False
        while self._waiting:
            self._waiting.pop().reschedule(0)

    def _came_up(self) -> None:
        if not self._database_up:
            logger.warning("Postgres is answering again.")
        self._database_up = True


WATCHDOG = Watchdog()
