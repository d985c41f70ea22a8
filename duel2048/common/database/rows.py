"""Saving many rows at once. `bulk_update` and `save` spend longer building a statement than the database does on it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connections
from django.db.models import Field, Model


def save_all(rows: Sequence[Model], names: tuple[str, ...]) -> None:
    """Write these fields of rows that exist, all of one model."""
    if not rows:
        return
    connection = connections["default"]
    statement, fields = _update(type(rows[0]), names)
    values = [[field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(statement, values)


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    fields, key = [field for field in model._meta.fields if field.name in names], model._meta.pk
    assert len(fields) == len(names)
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE {model._meta.db_table} SET {changes} WHERE "{key.column}" = %s', [*fields, key]
