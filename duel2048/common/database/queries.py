"""Queries that are built once. Django takes longer to turn a queryset into SQL than the database takes to run it.

    @queries.objects("user")
    def _seats_taken(duel_ids: Keys, since: datetime) -> QuerySet[Seat]:
        return Seat.objects.filter(duel__among=duel_ids, created_at__gt=since)

The decorated function gives a list, the same as its queryset would. Its body runs with a placeholder for each
argument, which it can only hand to a filter. To test one, compute with one, read the clock or run a query raises
`NotReusable`: do that in the caller, and pass the result. None, True and False reach the body as themselves, since
they change the SQL, and it runs once for each way in which they are given.
"""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from functools import partial, wraps
from operator import itemgetter
from typing import Any, NamedTuple, NoReturn, ParamSpec, TypeAlias, TypeVar

from django.db import connection
from django.db.models import Expression, Field, Func, IntegerField, Model, QuerySet
from psycopg.sql import Literal

from duel2048.common import clock
from duel2048.common.database import sql

_P = ParamSpec("_P")
_M = TypeVar("_M", bound=Model)
_Field: TypeAlias = "Field[Any, Any]"

# As the only column, it gives one row. `Count` would be grouped by each row's key.
COUNT = Func(template="COUNT(*)", output_field=IntegerField())
_DATE_IN_SQLITE = re.compile(r"\d{4}-\d\d-\d\d")

# The test suite sets it. It gets a call's results, a function that repeats the call, and one that gives its queryset.
after_each_call: Callable[[list[Any], Callable[[], list[Any]], Callable[[], QuerySet[Any, Any]]], None] | None = None


class NotReusable(Exception):
    """The body of a query did something that would hold for its first call only."""


def objects(*related: str) -> Callable[[Callable[_P, QuerySet[_M]]], Callable[_P, list[_M]]]:
    """Instances, as from `select_related`. Name only foreign keys that are never null, in the model's order."""
    return partial(_built_once, partial(_as_objects, related))


def values(*columns: str | Expression) -> Callable[[Callable[_P, QuerySet[Any]]], Callable[_P, sql.Rows]]:
    """Tuples, as from `values_list`."""
    return partial(_built_once, partial(_as_values, columns, False))


def column(name: str | Expression) -> Callable[[Callable[_P, QuerySet[Any]]], Callable[_P, list[Any]]]:
    """As from `values_list` with `flat`."""
    return partial(_built_once, partial(_as_values, [name], True))


class _Selection(NamedTuple):
    queryset: QuerySet[Any, Any]
    fields: Sequence[_Field]  # of each column
    read: Callable[[tuple[Any, ...]], Any]  # makes a row's result


class _Position(str):
    """An argument's number, among a statement's parameters. It is text, so that Django can log it."""


class _Parameter(Expression):
    def __init__(self, number: int) -> None:
        super().__init__(output_field=Field())
        self.number = number

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[str]]:
        return "%s", (_Position(self.number),)


class _Placeholder:
    """Not an expression itself, since those are true, and can be compared and added to."""

    def __init__(self, number: int) -> None:
        self._number = number

    def resolve_expression(self, *args: object, **kwargs: object) -> _Parameter:
        return _Parameter(self._number)

    def _refuse(self, *_: object) -> NoReturn:
        raise NotReusable(f"Argument {self._number + 1} can only be handed to a filter. Work with it in the caller.")

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __str__ = __format__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __index__ = _refuse


class _Statement:
    """A query's SQL. An execute wrapper is the public way to that, so making one also runs it, and keeps the rows."""

    _text: str
    _parameters: Sequence[object]
    _first_rows: sql.Rows | None

    def __init__(self, selection: _Selection, arguments: Sequence[object]) -> None:
        self._read = selection.read
        self._converters = [(at, each) for at, field in enumerate(selection.fields) for each in _converters_of(field)]
        with connection.execute_wrapper(partial(self._learn, selection.fields, arguments)):
            list(selection.queryset)

    def fetch(self, arguments: Sequence[object]) -> list[Any]:
        first, self._first_rows = self._first_rows, None
        rows = sql.fetch(self._text, _filled(self._parameters, arguments)) if first is None else first
        return list(map(self._read, map(self._converted, rows) if self._converters else rows))

    def _converted(self, row: tuple[Any, ...]) -> tuple[Any, ...]:
        cells = list(row)
        for at, convert in self._converters:
            cells[at] = None if cells[at] is None else convert(cells[at])
        return tuple(cells)

    def _learn(
        self, fields: Sequence[_Field], arguments: Sequence[object], execute: Callable[..., Any], *call: Any
    ) -> None:
        text, parameters, many, context = call
        if any(isinstance(each, date) or _DATE_IN_SQLITE.match(str(each)) for each in parameters):
            raise NotReusable("The query holds a date or a time. Pass that as an argument.")
        execute(text, sql.adapted(_filled(parameters, arguments), context["connection"]), many, context)
        cursor = context["cursor"]
        for field, (name, *_) in zip(fields, cursor.description, strict=True):
            assert not field.name or name.endswith((field.name, field.attname)), f"{name} is not {field}"
        self._first_rows = cursor.fetchall()
        self._text, self._parameters = _with_constants(text, parameters)


def _built_once(select: Callable[[QuerySet[Any]], _Selection], build: Callable[..., QuerySet[Any]]) -> Any:
    known: dict[tuple[object, ...], _Statement] = {}

    @wraps(build)
    def run(*arguments: object) -> list[Any]:
        variant = tuple([each if each is None or isinstance(each, bool) else ... for each in arguments])
        statement = known.get(variant) or _Statement(select(_with_placeholders(build, variant)), arguments)
        results = statement.fetch(arguments)
        known[variant] = statement  # only now, or another thread could take its first rows
        if after_each_call:
            after_each_call(results, partial(statement.fetch, arguments), lambda: select(build(*arguments)).queryset)
        return results

    return run


def _with_placeholders(build: Callable[..., QuerySet[Any]], variant: Sequence[object]) -> QuerySet[Any]:
    def refuse(*_: object) -> NoReturn:
        raise NotReusable(f"{build.__name__} reads the clock or the database. Do that in the caller.")

    with clock.on_reading(refuse), connection.execute_wrapper(refuse):
        return build(*(_Placeholder(number) if each is ... else each for number, each in enumerate(variant)))


def _with_constants(text: str, parameters: Sequence[object]) -> tuple[str, Sequence[object]]:
    """In the text: as a parameter of a kept plan, a constant would lose its type and match no partial index."""
    if connection.vendor != "postgresql":
        return text, parameters
    marks = (
        "%s" if isinstance(each, _Position) else Literal(each).as_string(connection.connection).replace("%", "%%")
        for each in parameters
    )
    return text.replace("%%", "%%%%") % tuple(marks), [each for each in parameters if isinstance(each, _Position)]


def _filled(parameters: Sequence[object], arguments: Sequence[object]) -> list[object]:
    return [arguments[int(each)] if isinstance(each, _Position) else each for each in parameters]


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


def _as_values(columns: Sequence[str | Expression], flat: bool, queryset: QuerySet[Any]) -> _Selection:
    fields = [
        _field_at(queryset.model, each) if isinstance(each, str) else _type_of(each, queryset) for each in columns
    ]
    return _Selection(queryset.values_list(*columns, flat=flat), fields, itemgetter(0) if flat else tuple)


def _field_at(model: Any, path: str) -> _Field:
    for name in path.split("__"):
        field: _Field = model._meta.get_field(name)
        model = field.related_model
    return field


def _type_of(expression: Expression, queryset: QuerySet[Any]) -> _Field:
    """A field with no name, as the column has none that is known."""
    field: _Field = expression.resolve_expression(queryset.all().query).output_field
    return getattr(field, "target_field", field).clone()


def _converters_of(field: _Field) -> list[Callable[[Any], Any]]:
    if from_db_value := getattr(field, "from_db_value", None):
        return [lambda value: from_db_value(value, None, connection)]
    return [partial(_from_sqlite, field)] if connection.vendor == "sqlite" else []


def _from_sqlite(field: _Field, value: object) -> object:
    """SQLite has no ids, booleans or time zones."""
    value = field.to_python(value)
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value
