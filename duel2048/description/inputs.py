"""What a route takes: its body and query from their serializers, and the parts of its path."""

from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from msgspec import Struct
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from duel2048.description import examples
from duel2048.description.routes import Route
from duel2048.description.schemas import Json, Schemas, name_in
from leaderboard.ladders import Board

# By the part of the path before the parameter.
_IN_PATH: dict[str, Json] = {
    "games": {"description": "The game's id.", "example": examples.GAME["id"]},
    "duels": {"description": "The duel's id.", "example": examples.DUEL["id"]},
    "arenas": {"description": "The arena's id.", "example": examples.SCHEMAS["Arena"]["id"]},
    "codes": {"description": "The arena's code.", "example": examples.SCHEMAS["Arena"]["code"]},
    "players": {"description": "Their username or user's id.", "example": examples.SCHEMAS["Profile"]["username"]},
    "tokens": {"description": "The token's id, not its secret.", "example": examples.SCHEMAS["Token"]["id"]},
    "invites": {"description": "The invite's code.", "example": examples.SCHEMAS["Invite"]["code"]},
    "users": {"description": "The player's username.", "example": examples.SCHEMAS["Profile"]["username"]},
    **{key: {"description": "The player's username.", "example": "bob"} for key in ("following", "blocks", "people")},
    "notices": {"description": "The notice's id.", "example": examples.SCHEMAS["Notice"]["id"]},
    "acts": {"description": "The act's id.", "example": examples.SCHEMAS["Act"]["id"], "schema": {"type": "integer"}},
    "leaderboards": {
        "description": "Which leaderboard.",
        "example": Board.SCORE.value,
        "schema": {"type": "string", "enum": Board.values},
    },
}


def parameters(route: Route, schemas: Schemas) -> list[Json]:
    found = []
    for name in route.path_parameters:
        collection = route.path.partition(f"/{{{name}}}")[0].rpartition("/")[2]
        known = _IN_PATH.get(collection, {})
        found.append({"name": name, "in": "path", "required": True, "schema": {"type": "string"}} | known)
    if route.operation.query:
        query = schema_of(route.operation.query, schemas)
        for name, schema in query["properties"].items():
            about = {"description": schema.pop("description", ""), "required": name in query.get("required", ())}
            found.append({"name": name, "in": "query", **about, "schema": schema})
    return found


def schema_of(serializer: type[Serializer[Any] | Struct], schemas: Schemas) -> Json:
    if issubclass(serializer, Struct):
        return schemas.named.pop(name_in(schemas.of(serializer)))
    mapper = AutoSchema()
    mapper.view, mapper.method = APIView(request=None), "POST"
    mapper.registry = SchemaGenerator().registry  # type: ignore[no-untyped-call]
    schema: Json = mapper.resolve_serializer(serializer(), "request").schema
    for name, field in schema["properties"].items():
        if isinstance(nested := serializer().fields[name], Serializer):
            field.pop("allOf", None)
            field.pop("oneOf", None)
            field |= schema_of(type(nested), schemas) | {"type": ["object", "null"] if nested.allow_null else "object"}
        field.pop("x-spec-enum-id", None)
        if field.get("format") == "uuid":  # ids are opaque
            del field["format"]
    return schema
