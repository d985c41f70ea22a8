"""`field__among=keys(ids)`: `__in` for long lists, as one parameter, so that the ORM never walks the list."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Field, ForeignObject, Lookup

_encode = msgspec.json.Encoder(uuid_format="hex").encode


@dataclass(frozen=True)
class Keys:
    """Not a bare string: on a foreign key, the ORM would check each of its characters."""

    json: str
    count: int

    @property
    def array(self) -> str:
        """In braces, a JSON list of keys is the literal of a Postgres array."""
        return f"{{{self.json[1:-1]}}}"


def keys(ids: Iterable[UUID] | Iterable[int]) -> Keys:
    listed = list(ids)
    return Keys(_encode(listed).decode(), len(listed))


@Field.register_lookup
@ForeignObject.register_lookup
class Among(Lookup):
    """Its right side is `Keys`, or the argument of a query that is built once."""

    lookup_name = "among"
    prepare_rhs = False

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        mark, ids = ("%s", [self.rhs.array]) if isinstance(self.rhs, Keys) else compiler.compile(self.rhs)
        return f"{column} = ANY({mark})", [*parameters, *ids]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        mark, ids = ("%s", [self.rhs.json]) if isinstance(self.rhs, Keys) else compiler.compile(self.rhs)
        return f"{column} IN (SELECT value FROM json_each({mark}))", [*parameters, *ids]
