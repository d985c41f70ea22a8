"""`field__among=ids`: `__in` for long lists. On Postgres it is one array parameter, far cheaper to build."""

import json
from typing import Any
from uuid import UUID

from django.db.models import Field, ForeignObject, Lookup


@Field.register_lookup
@ForeignObject.register_lookup
class Among(Lookup):
    lookup_name = "among"
    prepare_rhs = False

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} = ANY(%s)", [*parameters, f"{{{','.join(self._keys())}}}"]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} IN (SELECT value FROM json_each(%s))", [*parameters, json.dumps(self._keys())]

    def _keys(self) -> list[str]:
        return [key.hex if isinstance(key, UUID) else str(int(key)) for key in self.rhs]
