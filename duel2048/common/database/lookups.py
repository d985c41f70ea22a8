"""`field__among=keys(ids)`: `__in` for long lists, as one parameter, so that the ORM never walks the list."""

from collections.abc import Collection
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


def keys(ids: Collection[UUID] | Collection[int]) -> Keys:
    return Keys(_encode(ids).decode())


@Field.register_lookup
@ForeignObject.register_lookup
class Among(Lookup):
    lookup_name = "among"
    prepare_rhs = False

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        # In braces, a JSON list of keys is the literal of a Postgres array.
        return f"{column} = ANY(%s)", [*parameters, f"{{{self.rhs.json[1:-1]}}}"]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} IN (SELECT value FROM json_each(%s))", [*parameters, self.rhs.json]
