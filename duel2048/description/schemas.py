"""JSON Schemas of the Structs that the server sends, and of the sets of values that `text/enums.yaml` names."""

import re
from typing import Any, TypeAlias

import msgspec

from duel2048.description import prose
from duel2048.engine.board import SIZES

# An `enum` would make generated clients reject the values that a later release adds.
OPEN = "x-extensible-enum"


class Enum(msgspec.Struct, forbid_unknown_fields=True):
    about: str
    meanings: dict[str, str]
    open: bool = False

    def schema(self) -> dict[str, Any]:
        about = f"{self.about} A later release may add values, so tolerate unknown ones." if self.open else self.about
        values = {OPEN if self.open else "enum": list(self.meanings)}
        return {"type": "string", "description": f"{about}\n\n{self.explain(*self.meanings)}"} | values

    def explain(self, *values: str) -> str:
        return "\n".join(f"- `{value}`: {self.meanings[value]}" for value in values)


ENUMS = msgspec.yaml.decode(prose.read("enums.yaml"), type=dict[str, Enum])


Json: TypeAlias = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
_ROW = {"type": "array", "minItems": SIZES[0], "maxItems": SIZES[-1], "items": {"type": "integer", "minimum": 0}}
_BOARD = _ROW | {
    "description": "Rows from the top, each of tiles from the left; 0 is empty. It is `rules.size` each way.",
    "items": _ROW,
}
# A Struct's tag is no field of its own, so it has nowhere to put its text.
_TAGS = {"type": "Which frame this is.", "status": "Which of the replies this is."}


def ref(name: str) -> Json:
    return {"$ref": f"{_SCHEMAS}{name}"}


def name_in(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def resolve(document: Json, node: Json) -> Json:
    """What a reference leads to in its document. Anything else is itself."""
    while "$ref" in node:
        keys, node = node["$ref"].split("/")[1:], document
        for key in keys:
            node = node[key]
    return node


def public_name(class_name: str) -> str:
    """`GameShape` is `Game`, and a `Page` of them is `GamePage`."""
    return re.sub(r"^Page_(\w+)_$", r"\1Page", class_name).replace("Shape", "")


class Schemas:
    """Gives the schema of each type, and gathers in `named` those that the schemas refer to."""

    def __init__(self) -> None:
        self.named: dict[str, Json] = {}

    def of(self, annotation: Any) -> Json:
        (schema,), structs = msgspec.json.schema_components([annotation], ref_template="{name}")
        for class_name, struct in structs.items():
            if (name := public_name(class_name)) not in self.named:
                self.named[name] = self._object(struct)
        return self._plain(schema)

    def with_enum(self, schema: Json) -> Json:
        """A reference in place of a set of values that has a name."""
        for name, enum in ENUMS.items():
            if set(schema.get("enum", ())) == set(enum.meanings):
                self.named[name] = enum.schema()
                return ref(name)
        return schema

    def _object(self, struct: Json) -> Json:
        fields = struct["properties"]
        return {
            "type": "object",
            "description": prose.unwrap(struct.get("description", "")),
            "properties": {field: self._field(field, schema) for field, schema in fields.items()},
            # A default is sent like any other value. Only an UNSET field is left out.
            "required": [field for field in fields if field in struct["required"] or "default" in fields[field]],
        }

    def _field(self, field: str, schema: Json) -> Json:
        is_tag = len(schema.get("enum", ())) == 1
        text = {"description": schema.pop("description", _TAGS.get(field, "") if is_tag else "")}
        if field == "board" and schema.get("type") == "array":
            self.named["Board"] = _BOARD
            return ref("Board") | text
        return self._plain(schema) | text

    def _plain(self, schema: Json) -> Json:
        """msgspec's schema, in the forms that generators of clients handle best."""
        if "$ref" in schema:
            return ref(public_name(schema["$ref"]))
        if "anyOf" in schema:
            return self._union(schema)
        if values := schema.get("enum"):
            return self.with_enum({"type": "string"} | ({"enum": values} if values[1:] else {"const": values[0]}))
        plain = {key: value for key, value in schema.items() if key != "default"}
        if plain.get("format") == "uuid":  # ids are opaque
            del plain["format"]
        return plain | {key: self._plain(plain[key]) for key in ("items", "additionalProperties") if key in plain}

    def _union(self, schema: Json) -> Json:
        options = [self._plain(option) for option in schema["anyOf"]]
        if tags := schema.get("discriminator"):
            mapping = {tag: ref(public_name(name))["$ref"] for tag, name in tags["mapping"].items()}
            return {"oneOf": options, "discriminator": tags | {"mapping": mapping}}
        match options:
            case [{"type": str(kind)} as option, {"type": "null"}]:
                return option | {"type": [kind, "null"]}
        return {"anyOf": options}
