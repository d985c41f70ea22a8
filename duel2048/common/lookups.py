"""`field__among=keys(ids)`: `__in` for long lists, as one parameter, so that the ORM never walks the list."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Field, ForeignObject, Lookup

_encode = msgspec.json.Encoder(uuid_format="hex").encode


def keys(ids: Collection[UUID] | Collection[int]) -> str:
    return _encode(ids).decode()


@Field.register_lookup
@ForeignObject.register_lookup
class Among(Lookup):
    lookup_name = "among"
    prepare_rhs = False

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        # In braces, a JSON list of these is an array's literal.
        return f"{column} = ANY(%s)", [*parameters, f"{{{self.rhs[1:-1]}}}"]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} IN (SELECT value FROM json_each(%s))", [*parameters, self.rhs]
