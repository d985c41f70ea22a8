"""Blocking work, on fixed sets of threads, which also bounds a process's database connections."""

import asyncio
import contextvars
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NoReturn, ParamSpec, TypeVar

from django.db import close_old_connections

from duel2048.common.database.postgres import AsyncPostgres
from duel2048.common.errors import DATABASE_DOWN, Refused, unavailable

_P = ParamSpec("_P")
_T = TypeVar("_T")

LONGEST_QUEUE = 2000
CHECK_EVERY_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Watchdog:
    """Knows when Postgres is down or frozen. Threads stuck on it cannot be freed, but their callers can."""

    def __init__(self) -> None:
        self.database_up = True
        self.waiting: set[asyncio.Future[Any]] = set()

    async def watch(self) -> NoReturn:
        postgres = AsyncPostgres(deadline_seconds=2)
        try:
            while True:
                try:
                    await postgres.fetch("SELECT 1")
                except Refused:
                    self._went_down()
                else:
                    self._came_up()
                await asyncio.sleep(CHECK_EVERY_SECONDS if self.database_up else CHECK_EVERY_SECONDS / 5)
        finally:
            await postgres.close()

    def _went_down(self) -> None:
        if self.database_up:
            logger.error("Postgres is not answering; requests get 503 until it does.")
        self.database_up = False
        for future in self.waiting:
            future.cancel()

    def _came_up(self) -> None:
        if not self.database_up:
            logger.warning("Postgres is answering again.")
        self.database_up = True


class Lane:
    """Threads for one kind of work, so that a rush of one kind holds up no other."""

    def __init__(self, name: str, threads: int, watchdog: Watchdog) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._watchdog = watchdog
        self._queued = 0

    async def run(self, function: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Raises `unavailable` if the database is down, or goes down meanwhile, or the lane is swamped."""
        if not self._watchdog.database_up or self._queued >= LONGEST_QUEUE:
            raise unavailable()
        context, job = contextvars.copy_context(), partial(function, *args, **kwargs)
        future = asyncio.wrap_future(self._executor.submit(context.run, call_with_database, job))
        self._queued += 1
        self._watchdog.waiting.add(future)
        try:
            result: _T = await future
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise unavailable() from None
        finally:
            self._queued -= 1
            self._watchdog.waiting.discard(future)
        return result


def call_with_database(function: Callable[[], Any]) -> Any:
    try:
        close_old_connections()
        return function()
    except DATABASE_DOWN as error:
        logger.warning("The database failed: %s", str(error).partition("\n")[0])
        raise unavailable() from error
