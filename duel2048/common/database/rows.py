"""Writing many rows at once. `bulk_create` and `save` take longer over a statement than the database does."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

from django.db import connections
from django.db.models import Field, Model

from duel2048.common.database import sql

_Fields: TypeAlias = list["Field[Any, Any]"]


def insert_all(rows: Sequence[Model], *, replace: bool = False) -> None:
    """Add rows, all of one model. With `replace`, each takes the place of any that has its key."""
    if not rows:
        return
    statement, fields = _insert(type(rows[0]), replace)
    new_ids = sql.run_on_rows(statement, _values(rows, fields))
    for row, (new_id,) in zip(rows, new_ids, strict=False):
        row.pk = new_id
    for row in rows:
        row._state.adding, row._state.db = False, "default"


def save_all(rows: Sequence[Model], names: tuple[str, ...]) -> None:
    """Write these fields of rows that exist, all of one model."""
    if rows:
        statement, fields = _update(type(rows[0]), names)
        sql.run_for_each(statement, _values(rows, fields))


def _values(rows: Sequence[Model], fields: _Fields) -> list[list[object]]:
    connection = connections["default"]
    return [[field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows]


@cache
def _insert(model: type[Model], replace: bool) -> tuple[str, _Fields]:
    key, numbered = f'"{model._meta.pk.column}"', model._meta.auto_field
    fields = [field for field in model._meta.fields if field is not numbered]
    columns = [f'"{field.column}"' for field in fields]
    statement = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES {{rows}}"
    if replace:
        changes = ", ".join(f"{column} = excluded.{column}" for column in columns if column != key)
        statement += f" ON CONFLICT ({key}) DO UPDATE SET {changes}"
    return f"{statement} RETURNING {key}" if numbered else statement, fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, _Fields]:
    fields, key = [field for field in model._meta.fields if field.name in names], model._meta.pk
    assert len(fields) == len(names)
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE {model._meta.db_table} SET {changes} WHERE "{key.column}" = %s', [*fields, key]
