"""Running SQL where building a query would cost more than running it, and having Postgres keep its plan."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeAlias
from uuid import UUID
from weakref import WeakKeyDictionary

from django.conf import settings
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from duel2048.common.database.lookups import Keys
from duel2048.common.database.sessions import OutdatedStatement

Rows: TypeAlias = list[tuple[Any, ...]]

# A kept plan takes every list of keys to be short. With more values, a query is worth a plan of its own.
MOST_FOR_A_KEPT_PLAN = 32
# A plan that was made while a table was small may read all of it, so none is kept for long.
KEPT_SECONDS = 10
_PREPARE_ANEW = "SET plan_cache_mode = force_generic_plan; DEALLOCATE ALL"


@dataclass
class _Prepared:
    lapses_at: float
    calls: dict[str, str] = field(default_factory=dict)  # by statement


_prepared_on: WeakKeyDictionary[object, _Prepared] = WeakKeyDictionary()


def run(statement: str, values: Sequence[object]) -> Rows:
    connection = connections["default"]
    with connection.cursor() as cursor:
        cursor.execute(statement, adapted(values, connection))
        return cursor.fetchall() if cursor.description else []


def run_on_rows(statement: str, rows: Sequence[Sequence[object]]) -> Rows:
    """One statement for all the rows, which stand in its `{rows}`; none if there are no rows."""
    if not rows:
        return []
    marks = f"({', '.join(['%s'] * len(rows[0]))})"
    greatest = "MAX" if connections["default"].vendor == "sqlite" else "GREATEST"
    return run(
        statement.format(greatest=greatest, rows=", ".join([marks] * len(rows))),
        [value for row in rows for value in row],
    )


def run_for_each(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    """Once for each row of values, which are already as the database takes them. Its plan is kept."""
    connection = connections["default"]
    with connection.cursor() as cursor:
        if call := prepared(connection, statement):
            # As one text, since psycopg's `executemany` costs more to set up than a few rows do.
            cursor.execute("; ".join([call] * len(rows)), [value for row in rows for value in row])
        else:
            cursor.executemany(statement, rows)


def fetch(query: str, values: Sequence[object]) -> Rows:
    """For a query that is run again and again with the same text: its plan is kept."""
    connection = connections["default"]
    few = sum(value.count if isinstance(value, Keys) else 1 for value in values) <= MOST_FOR_A_KEPT_PLAN
    try:
        with connection.cursor() as cursor:
            call = prepared(connection, query) if few else None
            cursor.execute(call or query, adapted(values, connection))
            return list(cursor.fetchall())
    except OutdatedStatement:
        _prepared_on.clear()  # so that the other connections need not each fail once
        if connection.in_atomic_block:
            raise
        return run(query, values)


def prepared(connection: BaseDatabaseWrapper, statement: str) -> str | None:
    """What to run in its place on this open connection, with the same values, if the connection can keep plans.

    To plan a join takes Postgres several times longer than to find a few rows.
    """
    if connection.vendor != "postgresql" or settings.PGBOUNCER:  # behind it, no session is ours
        return None
    link = connection.connection
    kept = _prepared_on.get(link)
    if kept is None or kept.lapses_at <= time.monotonic():
        with connection.wrap_database_errors:
            link.execute(_PREPARE_ANEW)
        kept = _prepared_on[link] = _Prepared(time.monotonic() + KEPT_SECONDS)
    if statement not in kept.calls:
        name, count = f"statement_{len(kept.calls)}", statement.replace("%%", "").count("%s")
        with connection.wrap_database_errors:
            link.execute(f"PREPARE {name} AS {statement % tuple(f'${number + 1}' for number in range(count))}")
        kept.calls[statement] = f"EXECUTE {name}({', '.join(['%s'] * count)})" if count else f"EXECUTE {name}"
    return kept.calls[statement]


def adapted(values: Sequence[object], connection: BaseDatabaseWrapper) -> list[Any]:
    if connection.vendor == "sqlite":
        return [_for_sqlite(value, connection) for value in values]
    return [value.array if isinstance(value, Keys) else value for value in values]


def _for_sqlite(value: object, connection: BaseDatabaseWrapper) -> object:
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, Keys):
        return value.json
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


def lock_by_name(name: str) -> None:
    """For a rule that no one row can guard. It is held to the end of the transaction. SQLite has only one writer."""
    connection = connections["default"]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [f"duel2048 {name}"])
