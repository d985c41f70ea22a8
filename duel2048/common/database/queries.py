"""Queries that are built once. Django takes longer to turn a queryset into SQL than the database takes to run it.

    @queries.objects("user")
    def _seats_taken(duel_ids: Keys, since: datetime) -> QuerySet[Seat]:
        return Seat.objects.filter(duel__among=duel_ids, created_at__gt=since)

The decorated function gives a list. Its body runs only once, with an expression in place of each argument: so it can
put them in filters, but not compute with them or branch on them. An argument of None is NULL, and equals nothing.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial, wraps
from operator import itemgetter
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar

from django.db import connection
from django.db.models import Expression, Field, Func, IntegerField, Model, QuerySet
from psycopg.sql import Literal

from duel2048.common.database import sql

_P = ParamSpec("_P")
_M = TypeVar("_M", bound=Model)
_Field: TypeAlias = "Field[Any, Any]"

# As the only column, it gives one row. `Count` would be grouped by each row's key.
COUNT = Func(template="COUNT(*)", output_field=IntegerField())


def objects(*related: str) -> Callable[[Callable[_P, QuerySet[_M]]], Callable[_P, list[_M]]]:
    """Instances, as from `select_related`. Name only foreign keys that are never null, in the model's order."""
    return partial(_built_once, partial(_as_objects, related))


def values(*columns: str | Expression) -> Callable[[Callable[_P, QuerySet[Any]]], Callable[_P, sql.Rows]]:
    """Tuples, as from `values_list`. An expression's value comes as the database gives it."""
    return partial(_built_once, partial(_as_values, columns, tuple))


def column(name: str | Expression) -> Callable[[Callable[_P, QuerySet[Any]]], Callable[_P, list[Any]]]:
    """As from `values_list` with `flat`."""
    return partial(_built_once, partial(_as_values, [name], itemgetter(0)))


class _Selection(NamedTuple):
    queryset: QuerySet[Any, Any]
    fields: Sequence["_Field | None"]  # of each column
    read: Callable[[tuple[Any, ...]], Any]  # makes a row's result

    def results(self, rows: sql.Rows) -> list[Any]:
        if rows and connection.vendor == "sqlite":
            rows = [tuple(map(_from_sqlite, self.fields, row)) for row in rows]
        return list(map(self.read, rows))


class _Place(str):
    """An argument's number, among a statement's parameters. It is text, so that Django can log it."""


class _Argument(Expression):
    def __init__(self, number: int) -> None:
        super().__init__(output_field=Field())
        self.number = number

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[str]]:
        return "%s", (_Place(self.number),)


def _built_once(select: Callable[[QuerySet[Any]], _Selection], build: Callable[..., QuerySet[Any]]) -> Any:
    known: tuple[_Selection, str, Sequence[object]] | None = None

    @wraps(build)
    def run(*arguments: object) -> list[Any]:
        nonlocal known
        if known:
            selection, text, parameters = known
            rows = sql.fetch(text, _filled(parameters, arguments))
        else:
            selection = select(build(*map(_Argument, range(len(arguments)))))
            text, parameters, rows = _first_run(selection, arguments)
            known = selection, *_with_constants(text, parameters)
        return selection.results(rows)

    return run


def _first_run(selection: _Selection, arguments: Sequence[object]) -> tuple[str, Sequence[object], sql.Rows]:
    """An execute wrapper is the public way to a queryset's SQL. This one fills it in, and takes the rows."""
    seen = []

    def watch(execute: Callable[..., Any], text: str, parameters: Sequence[object], many: bool, context: Any) -> None:
        execute(text, sql.adapted(_filled(parameters, arguments), context["connection"]), many, context)
        cursor = context["cursor"]
        for field, (name, *_) in zip(selection.fields, cursor.description, strict=True):
            assert field is None or name.endswith((field.name, field.attname)), f"{name} is not {field}"
        seen.append((text, parameters, cursor.fetchall()))

    with connection.execute_wrapper(watch):
        list(selection.queryset)
    (only,) = seen
    return only


def _with_constants(text: str, parameters: Sequence[object]) -> tuple[str, Sequence[object]]:
    """In the text: as a parameter of a kept plan, a constant would lose its type and match no partial index."""
    if connection.vendor != "postgresql":
        return text, parameters
    marks = (
        "%s" if isinstance(each, _Place) else Literal(each).as_string(connection.connection).replace("%", "%%")
        for each in parameters
    )
    return text.replace("%%", "%%%%") % tuple(marks), [each for each in parameters if isinstance(each, _Place)]


def _filled(parameters: Sequence[object], arguments: Sequence[object]) -> list[object]:
    return [arguments[int(each)] if isinstance(each, _Place) else each for each in parameters]


def _as_objects(related: Sequence[str], queryset: QuerySet[Any]) -> _Selection:
    fields: list[_Field] = []

    def reader_of(model: Any) -> Callable[[tuple[Any, ...]], Any]:
        names = [field.attname for field in model._meta.concrete_fields]
        own = slice(len(fields), len(fields) + len(names))
        fields.extend(model._meta.concrete_fields)
        return lambda row: model.from_db("default", names, row[own])

    read_own = reader_of(queryset.model)
    others = {name: reader_of(_field_at(queryset.model, name).related_model) for name in related}

    def read(row: tuple[Any, ...]) -> Any:
        instance = read_own(row)
        for name, read_other in others.items():
            setattr(instance, name, read_other(row))
        return instance

    return _Selection(queryset.select_related(*related) if related else queryset, fields, read)


def _as_values(columns: Sequence[str | Expression], read: Callable[..., Any], queryset: QuerySet[Any]) -> _Selection:
    fields = [_field_at(queryset.model, name) if isinstance(name, str) else None for name in columns]
    return _Selection(queryset.values_list(*columns), fields, read)


def _field_at(model: Any, path: str) -> _Field:
    for name in path.split("__"):
        field: _Field = model._meta.get_field(name)
        model = field.related_model
    return field


def _from_sqlite(field: "_Field | None", value: object) -> object:
    """SQLite has no ids, booleans or time zones."""
    value = value if field is None or value is None else field.to_python(value)
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value
