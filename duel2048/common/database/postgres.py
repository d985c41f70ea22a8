"""A connection to Postgres for the event loop, for the few statements that cannot afford a thread."""

import asyncio
import contextlib
import os
import socket
from collections.abc import Sequence
from typing import Any, TypeAlias

import psycopg
from django.conf import settings
from django.db import connection as django_connection

from duel2048.common.database import sessions

Rows: TypeAlias = list[tuple[Any, ...]]

# As opposed to a fault in a statement or its values. A read-only database raises an InternalError.
POSTGRES_DOWN = (psycopg.OperationalError, psycopg.InterfaceError, psycopg.InternalError, TimeoutError)

# Every statement here finds rows by key. A plan made while a table was small must not go on scanning it.
_SESSION = "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; " \
    "SET plan_cache_mode = force_generic_plan"  # fmt: skip
_GRACE_SECONDS = 0.1


class AsyncPostgres:
    """Runs one statement at a time, each in its own transaction, and reconnects by itself.

    A statement is planned once, perhaps while its tables are nearly empty. The planner then joins by reading a whole
    table for each row, so write a subquery that it cannot turn into a join: scalar, or lateral with `OFFSET 0`.
    """

    def __init__(self, deadline_seconds: float = 3) -> None:
        self._deadline_seconds = deadline_seconds
        self._connection: psycopg.AsyncConnection[Any] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._was_cut = False

    async def fetch(self, statement: str, parameters: Sequence[object] = ()) -> Rows:
        """Raises one of `POSTGRES_DOWN` if Postgres is away or late. The statement must be safe to run twice."""
        while True:
            reusing, self._was_cut = self._connection is not None, False
            try:
                return await self._in_time(statement, parameters)
            except POSTGRES_DOWN:
                await self.close()
                # A connection from before a restart fails once, though Postgres is back.
                if not reusing or self._was_cut:
                    raise
            except psycopg.NotSupportedError as error:
                if not sessions.is_outdated(error):
                    raise
                await self.close()

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    async def _in_time(self, statement: str, parameters: Sequence[object]) -> Rows:
        fresh = self._connection is None
        if self._connection is None:
            # No deadline of ours: `connect_timeout` is for each host in turn, and a shorter one never reaches the next.
            self._connection = await psycopg.AsyncConnection.connect(autocommit=True, **_parameters())
        self._timer = asyncio.get_running_loop().call_later(self._deadline_seconds, self._run_late)
        try:
            # Behind PgBouncer no session is ours to keep anything in, so each statement is planned anew.
            own_session = not settings.PGBOUNCER
            if fresh and own_session:
                await self._connection.execute(_SESSION)
            cursor = await self._connection.execute(statement, parameters, prepare=own_session, binary=True)
            return await cursor.fetchall()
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
    parameters: dict[str, Any] = django_connection.get_connection_params() | {"application_name": sessions.name()}
    return {
        name: value
        for name, value in parameters.items()
        if name not in ("context", "cursor_factory", "prepare_threshold")
    }
