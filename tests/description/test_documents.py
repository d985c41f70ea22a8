"""The descriptions are current, valid, and complete."""

import json
import subprocess
from typing import Annotated

import pytest
from django.core.management import CommandError, call_command
from drf_spectacular.generators import EndpointEnumerator
from msgspec import Struct
from openapi_spec_validator import OpenAPIV31SpecValidator

from duel2048.common.about import about
from duel2048.common.errors import CODES
from duel2048.description.documents import DOCUMENTS, encode
from duel2048.description.routes import routes
from duel2048.description.schemas import ENUMS, OPEN, Schemas
from duel2048.gateway.closing import Close
from tests.description.node import node_with
from tests.support.contract import PAGES, nodes
from tools.stack.programs import ROOT

OPENAPI, ASYNCAPI = (json.loads(encode(name)) for name in DOCUMENTS)
SCHEMAS = OPENAPI["components"]["schemas"] | ASYNCAPI["components"]["schemas"]


def test_the_committed_files_are_current(tmp_path):
    call_command("describe", tmp_path)
    stale = [name for name in DOCUMENTS if (tmp_path / name).read_bytes() != (ROOT / "docs" / name).read_bytes()]
    assert not stale, "Run `python manage.py describe docs`, and commit what it changes."


def test_describe_says_why_it_cannot_write(tmp_path):
    with pytest.raises(CommandError, match="No such file or directory"):
        call_command("describe", tmp_path / "missing")


def test_openapi_is_valid():
    assert [error.message for error in OpenAPIV31SpecValidator(OPENAPI).iter_errors()] == []


def parse_asyncapi(document):
    folder = ROOT / "tools" / "description"
    command = [node_with(folder), "check-asyncapi.js"]
    done = subprocess.run(command, cwd=folder, input=json.dumps(document), capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_asyncapi_is_valid():
    parsed = parse_asyncapi(ASYNCAPI)
    assert parsed["faults"] == []
    assert set(parsed["messages"]) == set(ASYNCAPI["components"]["messages"])


def test_the_asyncapi_parser_would_object():
    broken = json.loads(encode("asyncapi.json"))
    broken["operations"]["push_duel"]["action"] = "shout"
    assert parse_asyncapi(broken)["faults"]


def test_every_route_is_described():
    served = {(method.lower(), path) for path, _, method, _ in EndpointEnumerator().get_api_endpoints()}
    served = {(method, path) for method, path in served if not path.startswith(PAGES)}
    assert {(route.method, route.path) for route in routes()} == served | {("get", "/healthz"), ("get", "/readyz")}


def test_every_error_code_belongs_to_a_route():
    assert {code for route in routes() for code in route.codes} == set(CODES) - {"method_not_allowed"}


def test_banned_is_listed_only_where_a_ban_is_a_bar():
    read_a_token = [route for route in routes() if route.operation.access != "anyone"]
    spared = {route.operation.name for route in read_a_token if "banned" not in route.codes}
    assert spared == {"log_out", "export_account", "delete_account", "list_notices", "appeal_notice"}


def test_every_close_code_is_described():
    assert {str(code.value) for code in Close} == set(ASYNCAPI["channels"]["socket"]["x-close-codes"])


def without_words(schemas):
    bare = [name for name, schema in schemas.items() if not schema.get("description")]
    for name, schema in schemas.items():
        bare += [f"{name}.{key}" for key, field in schema.get("properties", {}).items() if not field.get("description")]
    return bare


def test_every_schema_and_field_has_words():
    assert not without_words(SCHEMAS), "A struct needs a docstring, its field `about`, a serializer's `help_text`."


def test_every_operation_and_parameter_has_words():
    for methods in OPENAPI["paths"].values():
        for operation in methods.values():
            assert operation["summary"], operation["operationId"]
            assert all(each.get("description") for each in operation.get("parameters", [])), operation["operationId"]


@pytest.mark.parametrize("name", ENUMS)
def test_every_value_has_words(name):
    assert all(ENUMS[name].meanings.values())
    assert name in SCHEMAS, "No Literal has just the values that text/enums.yaml gives it."


def test_a_struct_or_field_with_no_text_is_given_none():
    class BareFrame(Struct, tag="bare"):
        told: Annotated[int, about("A number.")]
        untold: int

    schemas = Schemas()
    schemas.of(BareFrame)
    assert without_words(schemas.named) == ["BareFrame", "BareFrame.untold"]


def test_clients_are_left_room_for_what_later_releases_add():
    growing = {"ErrorCode", "DuelReason", "DuelKind", "GameResult", "Scope", "CaseKind", "NoticeKind"}
    growing |= {"ArenaFormat", "PairingOutcome"}
    assert {name for name in SCHEMAS if OPEN in SCHEMAS[name]} == growing
    assert not [node for node in nodes([OPENAPI, ASYNCAPI]) if node.get("additionalProperties") is False]


def test_a_body_has_no_default_which_a_type_generator_would_take_for_required():
    assert SCHEMAS["RegisterRequest"]["required"] == ["password", "username"]
    bodies = [schema for name, schema in SCHEMAS.items() if name.endswith("Request")]
    assert not [node for node in nodes(bodies) if "default" in node]


def test_a_served_description_names_its_own_server(client):
    headers = {"Host": "localhost:8443", "Origin": "https://editor.example"}
    rest = client.get("/api/v1/openapi.json", secure=True, headers=headers)
    socket = client.get("/api/v1/asyncapi.json/", secure=True, headers=headers)
    assert rest["Access-Control-Allow-Origin"] == "*"
    assert rest.json() == OPENAPI | {"servers": [{"url": "https://localhost:8443"}]}
    assert socket.json() == ASYNCAPI | {"servers": {"duel2048": {"host": "localhost:8443", "protocol": "wss"}}}
