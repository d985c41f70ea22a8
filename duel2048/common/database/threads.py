"""Between the event loop and the ORM's threads. Each thread keeps a connection, so the pools bound those too.

Channels' `database_sync_to_async` would not do: it cannot give up on a thread that a frozen database holds.
"""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync, sync_to_async

from duel2048.common.database.sessions import drop_dead_connection
from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.errors import DATABASE_DOWN, unavailable
from duel2048.common.limits import shares
from duel2048.common.limits.load import Line

_P = ParamSpec("_P")
_T = TypeVar("_T")

# A server sets it as it starts. With none, as under Django's test client, all work stays on the caller's connection.
server_loop: asyncio.AbstractEventLoop | None = None

logger = logging.getLogger(__name__)


class Threads:
    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)
        self.line = Line()

    async def run(self, function: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Raises `unavailable` if the database is down, or goes down meanwhile."""
        job = partial(function, *args, **kwargs)
        if server_loop is None:
            return await sync_to_async(job)()
        place = self.line.join()

        def in_its_turn() -> _T:
            self.line.leave(place)
            return _with_database(job)

        try:
            with WATCHDOG:
                return await asyncio.wrap_future(self._executor.submit(contextvars.copy_context().run, in_its_turn))
        finally:
            self.line.leave(place)


FOR_MOVES = Threads("moves", 2)
FOR_PLAYERS = Threads("players", 2)
FOR_BULK = Threads("bulk", 1)
# Apart, so that a rush of sockets holds up no lease and no reconciling.
FOR_UPKEEP = Threads("upkeep", 2)


def wait_for(function: Callable[_P, Coroutine[Any, Any, _T]], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """A view's `await`."""
    if server_loop is None:
        return async_to_sync(function)(*args, **kwargs)
    return asyncio.run_coroutine_threadsafe(function(*args, **kwargs), server_loop).result()


def _with_database(job: Callable[[], _T]) -> _T:
    try:
        drop_dead_connection()
        with shares.metered():
            return job()
    except DATABASE_DOWN as error:
        logger.warning("The database failed: %s", str(error).partition("\n")[0])
        raise unavailable() from error
