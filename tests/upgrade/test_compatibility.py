"""The check for breaking changes catches each kind, and lets additions through."""

import copy

import pytest

from tools.compatibility import breaking_changes


def json_of(name):
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


OLD = {
    "paths": {
        "/games": {
            "post": {
                "operationId": "create_game",
                "parameters": [{"in": "query", "name": "limit", "schema": {"type": "integer", "maximum": 100}}],
                "requestBody": json_of("Input"),
                "responses": {"201": json_of("Game"), "409": json_of("Refusal")},
            }
        }
    },
    "components": {
        "schemas": {
            "Input": {"type": "object", "properties": {"action": {"type": "string", "enum": ["up", "down"]}}},
            "Game": {
                "type": "object",
                "required": ["score"],
                "properties": {
                    "score": {"type": "integer"},
                    "result": {"type": "string", "x-extensible-enum": ["won", "lost"]},
                    "board": {"type": "array", "items": {"type": "integer"}},
                    "player": {"oneOf": [{"$ref": "#/components/schemas/User"}, {"type": "null"}]},
                },
            },
            "Refusal": {"properties": {"code": {"x-extensible-enum": ["busy", "banned", "closed"]}}},
            "ErrorCode": {"x-extensible-enum": ["busy", "banned", "full"]},
            "User": {"type": "object", "properties": {"id": {"type": "string"}}},
        }
    },
}
POST = "paths /games post"
SCHEMAS = "components schemas"
GONE = object()


def changed(path, value):
    node = new = copy.deepcopy(OLD)
    *keys, last = (int(key) if key == "0" else key for key in path.split())
    for key in keys:
        node = node[key]
    if value is GONE:
        del node[last]
    else:
        node[last] = value
    return new


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (POST, GONE, "POST /games: removed"),
        (f"{POST} operationId", "new_game", "operationId changed"),
        (f"{POST} security", [{"bearer": []}], "authenticate"),
        (f"{POST} parameters", [], "query limit: removed"),
        (f"{POST} parameters 0 required", True, "query limit: now required"),
        (f"{POST} parameters 0 schema maximum", 50, "maximum is stricter"),
        (f"{POST} requestBody required", True, "body: now required"),
        (f"{POST} responses 201", GONE, "201: removed"),
        (f"{SCHEMAS} Input required", ["action"], ".action: now required"),
        (f"{SCHEMAS} Input properties action enum", ["up"], "lost the values ['down']"),
        (f"{SCHEMAS} Game properties score", GONE, ".score: removed"),
        (f"{SCHEMAS} Game properties result x-extensible-enum", ["won"], "lost the values ['lost']"),
        (f"{SCHEMAS} Refusal properties code x-extensible-enum", ["busy", "banned"], "lost the values ['closed']"),
        (f"{SCHEMAS} Refusal properties code x-extensible-enum", ["busy", "full", "closed"], "values ['banned']"),
        (f"{SCHEMAS} Game required", [], ".score: may now be missing"),
        (f"{SCHEMAS} Game properties score type", ["integer", "null"], ".score: may now be null"),
        (f"{SCHEMAS} Game properties score nullable", True, ".score: may now be null"),
        (f"{SCHEMAS} Game properties board items type", "string", ".board []: may now be string"),
        (f"{SCHEMAS} User properties id", GONE, ".player .id: removed"),
    ],
)
def test_breaks(path, value, complaint):
    (found,) = breaking_changes(OLD, changed(path, value))
    assert complaint in found


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /duels", {"get": {}}),
        (f"{POST} parameters 0 schema maximum", 200),
        (f"{POST} responses 409", GONE),
        (f"{SCHEMAS} Refusal properties code x-extensible-enum", ["busy", "closed"]),
        (f"{SCHEMAS} Input properties note", {"type": "string"}),
        (f"{SCHEMAS} Input properties action type", ["string", "null"]),
        (f"{SCHEMAS} Game properties moves", {"type": "integer"}),
        (f"{SCHEMAS} Game properties result x-extensible-enum", ["won", "lost", "abandoned"]),
        (f"{SCHEMAS} Game properties player", {"$ref": "#/components/schemas/User"}),
    ],
)
def test_does_not_break(path, value):
    assert breaking_changes(OLD, changed(path, value)) == []
