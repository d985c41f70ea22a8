"""A description laid out for reading. The pages show nothing that the JSON files do not hold."""

import json
import re
import shlex
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from duel2048.api.resource import Csv
from duel2048.common.errors import PROBLEM_JSON
from duel2048.description.openapi import JSON
from duel2048.description.schemas import OPEN, Json, name_in, resolve

_markdown = MarkdownIt("commonmark", {"html": False})
_BOUNDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} items",
    "default": "default {}",
}


class Field(NamedTuple):
    name: str
    kind: SafeString
    notes: str
    about: SafeString


def rest(document: Json) -> Json:
    schemas = document["components"]["schemas"]
    operations = [
        _operation(document, path, method, operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    groups = [
        {"title": tag["name"], "about": _prose(tag["description"])}
        | {"entries": [operation for operation in operations if operation["tag"] == tag["name"]]}
        for tag in document["tags"]
    ]
    return _page(document, groups, {name: schemas[name] for name in schemas if not name.endswith("Request")})


def socket(document: Json) -> Json:
    asked: list[Json] = []
    answers: dict[str, Json] = {}
    pushed: dict[str, Json] = {}
    for operation in document["operations"].values():
        frame = _frame(document, operation["messages"][0])
        if "reply" in operation:
            replies = [_frame(document, reply) for reply in operation["reply"]["messages"]]
            codes = operation["x-error-codes"]
            asked.append(frame | {"answer": replies[0], "codes": [("", codes)] if codes else []})
            answers |= {reply["id"]: reply for reply in replies}
        else:
            pushed[frame["id"]] = frame
    only_answers = [frame for name, frame in answers.items() if name not in pushed]
    closing = _prose(document["channels"]["socket"]["description"])
    groups = [
        {"title": "Frames you send", "entries": asked},
        {"title": "Replies", "entries": only_answers},
        {"title": "Events", "entries": list(pushed.values())},
        {"title": "Close codes", "about": closing},
    ]
    schemas = document["components"]["schemas"]
    return _page(document, groups, {name: schemas[name] for name in schemas if not name.endswith("Frame")})


def _page(document: Json, groups: list[Any], schemas: Json) -> Json:
    return {
        "title": document["info"]["title"],
        "about": _prose(document["info"]["description"]),
        "groups": groups,
        "schemas": [
            {"name": name, "about": _prose(schema["description"]), "fields": _fields(schema)}
            for name, schema in schemas.items()
        ],
    }


def _operation(document: Json, path: str, method: str, operation: Json) -> Json:
    parameters = operation.get("parameters", [])
    body = next(iter(operation.get("requestBody", {}).get("content", {}).values()), None)
    replies, codes, samples = [], [], [("Request", _curl(document, path, method, operation, body))]
    for status, response in operation["responses"].items():
        content = resolve(document, response).get("content", {})
        if PROBLEM_JSON in content:
            codes.append((status, list(content[PROBLEM_JSON]["examples"])))
        elif JSON in content:
            replies.append((status, _kind(content[JSON]["schema"])))
            shown = content[JSON]["examples"]
            samples += [(f"{status} {name}", _pretty(example["value"])) for name, example in shown.items()]
        elif Csv.MEDIA_TYPE in content:
            replies.append((status, SafeString("with a CSV table")))
            shown = content[Csv.MEDIA_TYPE]["examples"]
            samples += [(f"{status} {name}", example["value"]) for name, example in shown.items()]
        else:
            replies.append((status, SafeString("with no body")))
    return {
        "id": operation["operationId"],
        "tag": operation["tags"][0],
        "title": operation["summary"],
        "method": method.upper(),
        "path": path,
        "label": path.removeprefix("/api/v1"),
        "about": _prose(operation["description"]),
        "parameters": [_field(each["name"], each["schema"] | each, each["required"]) for each in parameters],
        "body": _fields(resolve(document, body["schema"])) if body else [],
        "replies": replies,
        "codes": codes,
        "samples": samples,
    }


def _curl(document: Json, path: str, method: str, operation: Json, body: Json | None) -> str:
    values = {parameter["name"]: parameter.get("example") for parameter in operation.get("parameters", [])}
    url = shlex.quote(document["servers"][0]["url"] + path.format_map(values))
    parts = [f"curl {url}" if method == "get" else f"curl -X {method.upper()} {url}"]
    if operation["security"]:
        parts.append('-H "Authorization: Bearer $TOKEN"')
    if body and JSON not in operation["requestBody"]["content"]:
        parts += [f"--data-urlencode {shlex.quote(f'{name}={value}')}" for name, value in body["example"].items()]
    elif body and body["example"]:
        parts.append(f"--json {shlex.quote(json.dumps(body['example'], ensure_ascii=False))}")
    return " \\\n  ".join(parts)


def _frame(document: Json, reference: Json) -> Json:
    message = resolve(document, reference)
    return {
        "id": f"frame-{message['name']}",
        "title": message["name"],
        "label": message["name"],
        "about": _prose(message["description"]),
        "fields": _fields(resolve(document, message["payload"])),
        "samples": [("Example", _pretty(example["payload"])) for example in message["examples"]],
    }


def _fields(schema: Json) -> list[Field]:
    required = schema.get("required", ())
    return [_field(name, field, name in required) for name, field in schema.get("properties", {}).items()]


def _field(name: str, schema: Json, required: bool) -> Field:
    bounds = [words.format(json.dumps(schema[key])) for key, words in _BOUNDS.items() if key in schema]
    if "minItems" in schema and schema["minItems"] == schema.get("maxItems"):
        bounds = [f"exactly {schema['minItems']}"]
    notes = ", ".join(bounds if required else ["optional", *bounds])
    return Field(name, _kind(schema), notes, _prose(schema.get("description", "")))


def _kind(schema: Json) -> SafeString:
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', name_in(schema))
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return mark_safe(" or ".join(map(_kind, options)))
    if values := schema.get("enum") or schema.get(OPEN) or ([schema["const"]] if "const" in schema else None):
        return format_html("{}", " or ".join(map(json.dumps, values)))
    kind = schema.get("type", "any")
    if isinstance(kind, list):
        return mark_safe(" or ".join(_kind(schema | {"type": each}) for each in kind))
    if kind == "array":
        return format_html("list of ({})" if "anyOf" in schema["items"] else "list of {}", _kind(schema["items"]))
    if kind == "object" and "additionalProperties" in schema:
        return format_html("map to {}", _kind(schema["additionalProperties"]))
    return format_html("{}", "time" if kind == "string" and schema.get("format") == "date-time" else kind)


def _prose(text: str) -> SafeString:
    return SafeString(_markdown.render(text))


def _pretty(value: object) -> str:
    """Indented, but with a list of plain values, such as a board's row, on one line."""
    text = json.dumps(value, indent=2, ensure_ascii=False)
    return re.sub(r"\[\n([^\[\]{}]*)\]", lambda items: f"[{' '.join(items[1].split())}]", text)
