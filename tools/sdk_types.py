"""Writes the JavaScript SDK's types of the API from docs/openapi.json and docs/asyncapi.json."""

import json
from typing import Any

from tools.stack.programs import ROOT

Json = dict[str, Any]

TARGET = ROOT / "duel2048" / "web" / "static" / "sdk" / "types" / "api.d.ts"
HEADING = "// Written by `make describe` from openapi.json and asyncapi.json. Do not edit."
SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def declarations() -> str:
    rest, socket = (json.loads((ROOT / "docs" / name).read_bytes()) for name in ("openapi.json", "asyncapi.json"))
    schemas = rest["components"]["schemas"] | socket["components"]["schemas"] | _frames_by_type(socket)
    named = [f"{_comment(schema)}export type {name} = {type_of(schema)};" for name, schema in sorted(schemas.items())]
    return "\n\n".join([HEADING, *named]) + "\n"


def type_of(schema: Json, indent: str = "") -> str:
    if "$ref" in schema:
        return _name(schema)
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "x-extensible-enum" in schema:
        # A bare `string` would swallow the known values, and an editor would no longer offer them.
        return " | ".join([*map(json.dumps, schema["x-extensible-enum"]), "(string & {})"])
    for keyword, joint in ("anyOf", " | "), ("oneOf", " | "), ("allOf", " & "):
        if keyword in schema:
            return joint.join(type_of(part, indent) for part in schema[keyword])
    match schema.get("type"):
        case None:
            return "unknown"
        case list(kinds):
            return " | ".join(type_of(schema | {"type": kind}, indent) for kind in kinds)
        case "array":
            return f"Array<{type_of(schema.get('items', {}), indent)}>"
        case "object":
            return _object(schema, indent)
        case kind:
            return SCALARS[kind]


def _object(schema: Json, indent: str) -> str:
    if "properties" not in schema:
        values = schema.get("additionalProperties")
        return f"Record<string, {type_of(values, indent) if isinstance(values, dict) else 'unknown'}>"
    inner, lines = indent + "  ", []
    for name, field in schema["properties"].items():
        key = (name if name.isidentifier() else json.dumps(name)) + ("" if name in schema.get("required", []) else "?")
        lines.append(f"{_comment(field, inner)}{inner}{key}: {type_of(field, inner)};\n")
    return f"{{\n{''.join(lines)}{indent}}}"


def _frames_by_type(socket: Json) -> dict[str, Json]:
    def payload(reference: Json) -> Json:
        return dict(socket["components"]["messages"][_name(reference)]["payload"])

    def table(words: str, rows: Json) -> Json:
        return {"type": "object", "description": words, "properties": rows, "required": list(rows)}

    requests, replies, events = {}, {}, {}
    for operation in socket["operations"].values():
        for message in operation["messages"]:
            frame = payload(message) | {"description": operation["summary"]}
            if operation["action"] == "send":
                events[_name(message)] = frame
            else:
                requests[_name(message)] = frame
                answers = [payload(each) for each in operation["reply"]["messages"] if _name(each) != "error"]
                replies[_name(message)] = {"anyOf": answers}
    return {
        "Requests": table("The frames that a client sends, by type.", requests),
        "Replies": table("The reply to each frame that is not refused.", replies),
        "Events": table("The frames that the server pushes, by type.", events),
    }


def _name(reference: Json) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def _comment(schema: Json, indent: str = "") -> str:
    words = " ".join(schema.get("description", "").split()).replace("*/", "*\\/")
    return f"{indent}/** {words} */\n" if words else ""


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
    print(f"Wrote {TARGET.relative_to(ROOT)}")
