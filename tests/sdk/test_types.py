"""The SDK's types are those of the descriptions and of its own source."""

import json
import subprocess

import pytest

from duel2048.version import VERSION
from tests.description.node import node_with
from tools.sdk_types import TARGET, declarations, type_of
from tools.stack.programs import ROOT

TOOLS = ROOT / "tools" / "web"
STALE = "Run `make describe`, and commit what it changes."


def test_the_types_of_the_api_are_current():
    assert TARGET.read_text(encoding="utf-8") == declarations(), STALE


def test_the_declarations_of_the_classes_are_current(tmp_path):
    command = [node_with(TOOLS), "node_modules/.bin/tsc", "-p", "tsconfig.sdk.json", "--outDir", tmp_path]
    subprocess.run(command, cwd=TOOLS, check=True, timeout=120)
    committed = {file.name: file.read_bytes() for file in TARGET.parent.iterdir() if file != TARGET}
    assert committed == {file.name: file.read_bytes() for file in tmp_path.iterdir()}, STALE


def test_the_package_has_the_server_s_version_and_no_dependencies():
    package = json.loads((TARGET.parents[1] / "package.json").read_text())
    assert package["version"] == VERSION
    assert not [key for key in package if key.lower().endswith("dependencies")]


@pytest.mark.parametrize(
    ("schema", "written"),
    [
        ({"type": "array", "items": {"type": ["integer", "null"]}}, "Array<number | null>"),
        ({"type": ["string", "null"], "enum": ["mini", None]}, '"mini" | null'),
        ({"type": "string", "x-extensible-enum": ["tile"]}, '"tile" | (string & {})'),
        ({"type": "object", "additionalProperties": {"$ref": "#/x/Rules"}}, "Record<string, Rules>"),
        ({"type": "object", "properties": {"a-b": {}}}, '{\n  "a-b"?: unknown;\n}'),
        (
            {"type": "object", "properties": {"a": {"const": 1, "description": "*/*"}}, "required": ["a"]},
            "{\n  /** *\\/* */\n  a: 1;\n}",
        ),
    ],
)
def test_a_schema_becomes_its_type(schema, written):
    assert type_of(schema) == written
