"""Knows when Postgres is down or frozen. A thread that is stuck on it cannot be freed, but its caller can."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, NoReturn

from duel2048.common.database.postgres import POSTGRES_DOWN, AsyncPostgres
from duel2048.common.errors import unavailable

CHECK_EVERY_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Watchdog:
    """`with WATCHDOG:`, in a task, raises `unavailable` if the database is down, or goes down before the block ends."""

    def __init__(self) -> None:
        self._database_up = True
        self._waiting: set[asyncio.Task[Any] | None] = set()
        # Called as it goes down, for callers too many to enter the block one by one.
        self.alarms: set[Callable[[], None]] = set()

    def check(self) -> None:
        if not self._database_up:
            raise unavailable()

    def __enter__(self) -> None:
        self.check()
        self._waiting.add(asyncio.current_task())

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        task = asyncio.current_task()
        if task in self._waiting:
            self._waiting.remove(task)
        elif task and not task.uncancel() and kind is asyncio.CancelledError:  # by `mark_down`, and nobody else
            raise unavailable() from None

    async def watch(self) -> NoReturn:
        postgres = AsyncPostgres(deadline_seconds=2)
        try:
            while True:
                try:
                    await postgres.fetch("SELECT 1")
                except POSTGRES_DOWN:
                    self.mark_down()
                else:
                    self.mark_up()
                await asyncio.sleep(CHECK_EVERY_SECONDS if self._database_up else CHECK_EVERY_SECONDS / 5)
        finally:
            await postgres.close()

    def mark_down(self) -> None:
        if self._database_up:
            logger.error("Postgres is not answering; requests get 503 until it does.")
        self._database_up = False
        for task in filter(None, self._waiting):
            task.cancel()
        self._waiting.clear()
        for alarm in self.alarms:
            alarm()

    def mark_up(self) -> None:
        if not self._database_up:
            logger.warning("Postgres is answering again.")
        self._database_up = True


WATCHDOG = Watchdog()
