"""A connection to Postgres for the event loop, for the few statements that cannot afford a thread."""

import asyncio
import contextlib
import logging
import os
import socket
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, LiteralString, TypeAlias, TypeVar

import psycopg
from django.db import connection as django_connection

from duel2048.common.database import libpq
from duel2048.common.errors import unavailable

_T = TypeVar("_T")
_Connection: TypeAlias = psycopg.AsyncConnection[Any]

# Every statement here finds rows by key. A plan made while a table was small must not go on scanning it.
_SESSION = "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; " \
    "SET plan_cache_mode = force_generic_plan"  # fmt: skip
_GRACE_SECONDS = 0.1

logger = logging.getLogger(__name__)


class AsyncPostgres:
    """Runs one statement at a time, each in its own transaction, and reconnects by itself.

    A statement is planned once, perhaps while its tables are nearly empty. The planner then joins by reading a whole
    table for each row, so write a subquery that it cannot turn into a join: scalar, or lateral with `OFFSET 0`.
    """

    def __init__(self, deadline_seconds: float = 3) -> None:
        self._deadline_seconds = deadline_seconds
        self._connection: _Connection | None = None
        self._prepared: dict[str, bytes] = {}  # by `ask`, on this connection
        self._timer: asyncio.TimerHandle | None = None
        self._was_cut = False

    async def fetch(self, statement: LiteralString, parameters: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        """Raises `unavailable` if Postgres fails or is late. The statement must be safe to run twice."""

        async def rows(connection: _Connection) -> list[tuple[Any, ...]]:
            cursor = await connection.execute(statement, parameters, prepare=True, binary=True)
            return await cursor.fetchall()

        return await self._run(rows)

    async def ask(self, statement: LiteralString, parameter: bytes) -> bytes:
        """A cheaper `fetch`, for a statement that takes one text and gives one."""

        async def value(connection: _Connection) -> bytes:
            if (name := self._prepared.get(statement)) is None:
                name = self._prepared[statement] = b"asked_%d" % len(self._prepared)
                await libpq.prepare(connection.pgconn, name, statement.replace("%s", "$1").encode())
            return await libpq.ask(connection.pgconn, name, parameter)

        return await self._run(value)

    async def close(self) -> None:
        connection, self._connection, self._prepared = self._connection, None, {}
        if connection:
            await connection.close()

    async def _run(self, work: Callable[[_Connection], Awaitable[_T]]) -> _T:
        while True:
            reusing, self._was_cut = self._connection is not None, False
            try:
                return await self._in_time(work)
            except (psycopg.Error, TimeoutError) as error:
                await self.close()
                # A connection from before a restart fails once, though Postgres is back.
                if not reusing or self._was_cut:
                    logger.debug("Postgres failed a statement: %s", error)
                    raise unavailable() from error

    async def _in_time(self, work: Callable[[_Connection], Awaitable[_T]]) -> _T:
        fresh = self._connection is None
        if self._connection is None:
            async with asyncio.timeout(self._deadline_seconds):
                self._connection = await psycopg.AsyncConnection.connect(autocommit=True, **_parameters())
        self._timer = asyncio.get_running_loop().call_later(self._deadline_seconds, self._run_late)
        try:
            if fresh:
                await self._connection.execute(_SESSION)
            return await work(self._connection)
        finally:
            self._timer.cancel()

    def _run_late(self) -> None:
        # It may be this process that stalled, with the answer waiting to be read.
        self._timer = asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._cut)

    def _cut(self) -> None:
        """Cancelling would have psycopg wait for a frozen server to agree. Cutting its socket fails it at once."""
        self._was_cut = True
        if self._connection:
            with (
                contextlib.suppress(OSError, psycopg.Error),
                socket.socket(fileno=os.dup(self._connection.fileno())) as line,
            ):
                line.shutdown(socket.SHUT_RDWR)


def _parameters() -> dict[str, Any]:
    parameters: dict[str, Any] = django_connection.get_connection_params()
    return {
        name: value
        for name, value in parameters.items()
        if name not in ("context", "cursor_factory", "prepare_threshold")
    }
