"""Finds the changes to an OpenAPI description that would break a client written against the old one.

A client may go on sending whatever it could send, and must still get whatever it was promised.
Clients tolerate new fields, routes and enum values in replies, so those break nothing.
Nor does a route that refuses for fewer causes than it did.
"""

from collections.abc import Iterator
from typing import Any

Node = dict[str, Any]

METHODS = ("get", "put", "post", "patch", "delete")
UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
ANY_TYPE = frozenset({"null", "boolean", "integer", "number", "string", "array", "object"})


def breaking_changes(old: Node, new: Node) -> list[str]:
    return list(Comparison(old, new).routes())


class Comparison:
    def __init__(self, old: Node, new: Node) -> None:
        self.old = old
        self.new = new

    def routes(self) -> Iterator[str]:
        for path, old in self.old["paths"].items():
            new = self.new["paths"].get(path, {})
            for method in filter(old.__contains__, METHODS):
                where = f"{method.upper()} {path}"
                if method not in new:
                    yield f"{where}: removed"
                    continue
                was, now = operation(self.old, old, method), operation(self.new, new, method)
                yield from self.request(where, was, now)
                yield from self.replies(where, was, now)

    def request(self, where: str, old: Node, new: Node) -> Iterator[str]:
        if "operationId" in old and old["operationId"] != new.get("operationId"):
            yield f"{where}: operationId changed, and generated clients name a method after it"
        if {} not in new["security"] and any(way not in new["security"] for way in old["security"]):
            yield f"{where}: a way to authenticate is no longer enough"
        for name, parameter in new["parameters"].items():
            if parameter.get("required") and not old["parameters"].get(name, {}).get("required"):
                yield f"{where} {name}: now required"
        for name, parameter in old["parameters"].items():
            if name in new["parameters"]:
                now = new["parameters"][name].get("schema", {})
                yield from self.schema(f"{where} {name}", parameter.get("schema", {}), now, sent=True)
            else:
                yield f"{where} {name}: removed"
        was, now = (
            resolve(self.old, old.get("requestBody", {})),
            resolve(self.new, new.get("requestBody", {})),
        )
        if now.get("required") and not was.get("required"):
            yield f"{where} body: now required"
        yield from self.content(f"{where} body", was, now, sent=True)

    def replies(self, where: str, old: Node, new: Node) -> Iterator[str]:
        for status, reply in old.get("responses", {}).items():
            if status in new.get("responses", {}):
                was, now = resolve(self.old, reply), resolve(self.new, new["responses"][status])
                for header in was.get("headers", {}).keys() - now.get("headers", {}).keys():
                    yield f"{where} {status} header {header}: removed"
                yield from self.content(f"{where} {status}", was, now, sent=False)
            elif status.startswith("2"):
                yield f"{where} {status}: removed"

    def content(self, where: str, old: Node, new: Node, *, sent: bool) -> Iterator[str]:
        for media_type, media in old.get("content", {}).items():
            if media_type in new.get("content", {}):
                now = new["content"][media_type].get("schema", {})
                yield from self.schema(where, media.get("schema", {}), now, sent=sent)
            else:
                yield f"{where}: {media_type} removed"

    def schema(self, where: str, old: Node, new: Node, *, sent: bool) -> Iterator[str]:
        """Each shape that the writing side can make must fit a shape that the reading side knows."""
        was, now = shapes(self.old, old), shapes(self.new, new)
        if sent:
            attempts = [[list(self.shape(where, a, b, sent=True)) for b in now] for a in was]
        else:
            attempts = [[list(self.shape(where, a, b, sent=False)) for a in was] for b in now]
        for complaints in attempts:
            yield from min(complaints, key=len)

    def shape(self, where: str, old: Node, new: Node, *, sent: bool) -> Iterator[str]:
        written, read = (types(old), types(new)) if sent else (types(new), types(old))
        if not written <= read:
            change = "no longer takes" if sent else "may now be"
            yield f"{where}: {change} {', '.join(sorted(written - read))}"
        if "format" in (new if sent else old) and old.get("format") != new.get("format"):
            yield f"{where}: format changed"
        if lost := self.lost_values(where, known_values(old), known_values(new)):
            yield f"{where}: lost the values {lost}"
        was_required, now_required = set(old.get("required", [])), set(new.get("required", []))
        for name, field in old.get("properties", {}).items():
            if name not in new.get("properties", {}):
                yield f"{where} .{name}: removed"
                continue
            if not sent and name in was_required - now_required:
                yield f"{where} .{name}: may now be missing"
            yield from self.schema(f"{where} .{name}", field, new["properties"][name], sent=sent)
        if "items" in old or "items" in new:
            yield from self.schema(f"{where} []", old.get("items", {}), new.get("items", {}), sent=sent)
        if all(isinstance(side.get("additionalProperties"), dict) for side in (old, new)):
            yield from self.schema(f"{where} .*", old["additionalProperties"], new["additionalProperties"], sent=sent)
        if sent:
            yield from (f"{where} .{name}: now required" for name in sorted(now_required - was_required))
            yield from (f"{where}: {limit} is stricter" for limit in stricter_limits(old, new))

    def lost_values(self, where: str, old: list[Any], new: list[Any]) -> list[Any]:
        lost = [value for value in old if new and value not in new]
        # An error code may leave a route if it stays published, and no other takes its place.
        if where.endswith(" .code") and all(value in old for value in new):
            published = known_values(self.new["components"]["schemas"].get("ErrorCode", {}))
            return [code for code in lost if code not in published]
        return lost


def known_values(shape: Node) -> list[Any]:
    return [*shape.get("enum", []), *shape.get("x-extensible-enum", [])]


def stricter_limits(old: Node, new: Node) -> Iterator[str]:
    yield from (key for key in UPPER_LIMITS if key in new and (key not in old or new[key] < old[key]))
    yield from (key for key in LOWER_LIMITS if key in new and (key not in old or new[key] > old[key]))
    if "pattern" in new and new["pattern"] != old.get("pattern"):
        yield "pattern"
    if "enum" in new and "enum" not in old:
        yield "enum"
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield "additionalProperties"


def operation(document: Node, route: Node, method: str) -> Node:
    """An operation with what it inherits, and its parameters by name."""
    own = route[method]
    parameters = [resolve(document, p) for p in (*route.get("parameters", []), *own.get("parameters", []))]
    return {
        **own,
        "parameters": {f"{p['in']} {p['name']}": p for p in parameters},
        "security": own.get("security", document.get("security")) or [{}],
    }


def resolve(document: Node, node: Node) -> Node:
    if "$ref" not in node:
        return node
    target = document
    for key in node["$ref"].split("/")[1:]:
        target = target[key]
    return resolve(document, target) | {key: value for key, value in node.items() if key != "$ref"}


def shapes(document: Node, schema: Node) -> list[Node]:
    """The alternatives that a schema allows, each free of $ref, allOf, oneOf and anyOf at its top."""
    own = dict(resolve(document, schema))
    if "const" in own:
        own["enum"] = [own.pop("const")]
    groups = [[part] for part in own.pop("allOf", [])] + [own.pop(key, []) for key in ("oneOf", "anyOf")]
    found = [own]
    for group in filter(None, groups):
        found = [merge(base, shape) for base in found for part in group for shape in shapes(document, part)]
    return found


def merge(first: Node, second: Node) -> Node:
    return {
        **first,
        **second,
        "properties": first.get("properties", {}) | second.get("properties", {}),
        "required": [*first.get("required", []), *second.get("required", [])],
    }


def types(shape: Node) -> set[str]:
    named = shape.get("type", ANY_TYPE)
    found = {named} if isinstance(named, str) else set(named)
    if "number" in found:
        found.add("integer")
    return found | {"null"} if shape.get("nullable") else found
