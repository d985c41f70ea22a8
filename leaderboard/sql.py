"""Statements for the end of a game, where building a query in the ORM would cost more than running it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection


def run(statement: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
    if connection.vendor == "sqlite":
        values = [_for_sqlite(value) for value in values]
    with connection.cursor() as cursor:
        cursor.execute(statement, values)  # type: ignore[arg-type]
        return cursor.fetchall() if cursor.description else []


def run_on_rows(statement: str, rows: Sequence[Sequence[object]]) -> list[tuple[Any, ...]]:
    """One statement for all the rows, which stand in its `{rows}`; none if there are no rows."""
    if not rows:
        return []
    marks = f"({', '.join(['%s'] * len(rows[0]))})"
    greatest = "MAX" if connection.vendor == "sqlite" else "GREATEST"
    return run(
        statement.format(greatest=greatest, rows=", ".join([marks] * len(rows))),
        [value for row in rows for value in row],
    )


def _for_sqlite(value: object) -> object:
    if isinstance(value, UUID):
        return value.hex
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
