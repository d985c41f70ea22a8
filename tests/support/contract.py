"""Holds real replies and frames to the API's descriptions.

It is stricter than a client should be: a field, status, code or value that is not described fails.
"""

import json
import re
from functools import cache
from urllib.parse import urlsplit

import jsonschema_rs
from django.utils.encoding import force_str

from duel2048.common.errors import CODES, PROBLEM_JSON
from duel2048.description.documents import encode
from duel2048.description.examples import WITH_WAIT
from duel2048.description.routes import ALWAYS
from duel2048.description.schemas import OPEN, name_in, ref, resolve
from duel2048.play.replies import WITH_GAME

TIMESTAMP = r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$"
PAGES = "/api/v1/docs"
HINT = "If the server is right, fix the view's @operation, the Struct, or duel2048/description/."


def check_reply(method, path, status, content_type, body):
    """`path` may be a whole URL, and `body` is bytes or text. Replies from outside the API pass unchecked."""
    method, path = method.lower(), urlsplit(path).path
    route = route_of(path)
    if method in ("head", "options") or (route is None and (not path.startswith("/api/") or path.startswith(PAGES))):
        return
    where, media_type = f"{method.upper()} {path[:200]} -> {status}", (content_type or "").partition(";")[0]
    if route is None or method not in document("openapi.json")["paths"][route]:
        assert media_type == PROBLEM_JSON, f"{where}: the route is not described. {HINT}"
        reply = json.loads(body)
        check_value("openapi.json", ref("Problem"), reply, where)
        assert reply["code"] in ("not_found", "method_not_allowed", *ALWAYS), f"{where}: not described. {HINT}"
    else:
        validators = reply_validators(route, method, status)
        assert validators is not None, f"{where}: the status is not described: {body[:300]!r}. {HINT}"
        if not validators:
            assert not body, f"{where}: described as having no body"
            return
        assert media_type in validators, f"{where}: {media_type!r} is not described"
        reply = json.loads(body) if media_type.endswith("json") else force_str(body)
        hold(validators[media_type], reply, where)
    if status >= 400:
        assert reply["status"] == status, f"{where}: the body says {reply['status']}"
        check_extras(reply, where)


def check_frame(frame):
    """A frame from the server: parsed, or as it came."""
    frame = json.loads(frame) if isinstance(frame, str | bytes) else frame
    kind, validators = frame.get("type"), frame_validators()
    assert kind in validators, f"The server is not described as sending {kind!r} frames. {HINT}"
    hold(validators[kind], frame, f"The {kind} frame")
    if kind == "error":
        operations = document("asyncapi.json")["operations"].values()
        assert any(frame["code"] in operation.get("x-error-codes", ()) for operation in operations), (
            f"No frame is described as refused with {frame['code']}. {HINT}"
        )
        check_extras(frame, "The error frame")


def check_value(name, schema, value, where):
    """Hold a value to a schema, whose references lead into the document of that name."""
    hold(validator(name, schema), value, where)


def check_extras(problem, where):
    code = problem["code"]
    assert problem["status"] == CODES[code][0], f"{where}: {code} has the wrong status"
    promised = {
        "errors": code == "invalid",
        "game": code in WITH_GAME,
        "cause": code == "unavailable",
        "retry_after_ms": code in WITH_WAIT and "checks" not in problem,
    }
    missing = [extra for extra, due in promised.items() if due and extra not in problem]
    assert not missing, f"{where}: {code} comes without {missing}"


def hold(validator, value, where):
    if not validator.is_valid(value):
        faults = "; ".join(fault for error in validator.iter_errors(value) for fault in explain(error))
        raise AssertionError(f"{where} is not as described: {faults[:1000]}. {HINT}")


def explain(error):
    if options := getattr(error.kind, "context", None):
        return [fault for option in options for inner in option for fault in explain(inner)]
    return [f"at /{'/'.join(map(str, error.instance_path))}, {error.message[-200:]}"]


@cache
def document(name):
    """A description, with its objects and its open sets of values closed."""
    strict = json.loads(encode(name))
    for schema in strict["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    for node in nodes(strict):
        if OPEN in node:
            node["enum"] = node[OPEN]
        if node.get("format") == "date-time":
            node["pattern"] = TIMESTAMP
    return strict


def nodes(value):
    """Every object in a JSON value, itself included."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in list(value.values() if isinstance(value, dict) else value):
            yield from nodes(item)


def validator(name, schema):
    components = {"schemas": document(name)["components"]["schemas"]}
    return jsonschema_rs.Draft202012Validator(schema | {"components": components}, validate_formats=True)


def route_of(path):
    return next((route for pattern, route in route_patterns() if pattern.fullmatch(path)), None)


@cache
def route_patterns():
    routes = document("openapi.json")["paths"]
    return [(re.compile(re.sub(r"\\{\w+\\}", "[^/]+", re.escape(route)) + "/?"), route) for route in routes]


@cache
def reply_validators(route, method, status):
    response = document("openapi.json")["paths"][route][method]["responses"].get(str(status))
    if response is None:
        return None
    content = resolve(document("openapi.json"), response).get("content", {})
    return {media_type: validator("openapi.json", media["schema"]) for media_type, media in content.items()}


@cache
def frame_validators():
    sent = [
        message
        for operation in document("asyncapi.json")["operations"].values()
        for message in operation.get("reply", operation)["messages"]
    ]
    return {
        name_in(each): validator("asyncapi.json", resolve(document("asyncapi.json"), each)["payload"]) for each in sent
    }
