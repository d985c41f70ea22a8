"""Running SQL that is the same on Postgres and SQLite, where building a query would cost more than running it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypeAlias
from uuid import UUID

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from duel2048.common.database.lookups import Keys
from duel2048.common.database.plans import prepared

Rows: TypeAlias = list[tuple[Any, ...]]

# A kept plan takes every list of keys to be short. With more values, a query is worth a plan of its own.
MOST_FOR_A_KEPT_PLAN = 32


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
    with connection.cursor() as cursor:
        call = prepared(connection, query) if few else None
        cursor.execute(call or query, adapted(values, connection))
        return list(cursor.fetchall())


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
