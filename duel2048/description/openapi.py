"""The OpenAPI 3.1 description of the REST routes."""

from accounts.scopes import FOR_ANYONE, Access
from duel2048.api.resource import FORM, Csv
from duel2048.common.errors import CODES, PROBLEM_JSON, Code
from duel2048.description import examples, inputs, prose
from duel2048.description.routes import BASE, TAGS, ProblemShape, Route, routes
from duel2048.description.schemas import ENUMS, OPEN, Json, Schemas, name_in, ref

JSON = "application/json"

_TOKEN: Json = {"token": []}
_SECURITY: dict[Access, list[Json]] = {
    "anyone": [],
    "public": [{}, _TOKEN],
    **{scope: [_TOKEN, {"oauth": [] if scope == "read" else [scope]}] for scope in FOR_ANYONE},
    "moderate": [_TOKEN],
    "watch": [_TOKEN, {"oauth": []}],
    "owner": [_TOKEN],
}
_APP_SCOPES = {scope: ENUMS["Scope"].meanings[scope] for scope in FOR_ANYONE}
_FLOW = {"authorizationUrl": "/oauth/authorize", "tokenUrl": f"{BASE}/oauth/token", "scopes": _APP_SCOPES}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer", "minimum": 1}}
_CHALLENGE = {"description": "The scheme to use.", "required": True, "schema": {"type": "string", "const": "Bearer"}}
_HEADERS: dict[int, Json] = {
    401: {"WWW-Authenticate": _CHALLENGE},
    429: {"Retry-After": _RETRY_AFTER},
    503: {"Retry-After": _RETRY_AFTER},
}


def servers(origin: str) -> list[Json]:
    return [{"url": origin}]


def openapi() -> Json:
    builder = _Builder()
    paths: dict[str, Json] = {}
    for route in routes():
        paths.setdefault(route.path, {})[route.method] = builder.operation(route)
    return {
        "openapi": "3.1.0",
        "info": prose.info("duel2048 REST API", prose.REST),
        "servers": servers(prose.DEFAULT_ORIGIN),
        "tags": [{"name": tag, "description": about} for tag, about in TAGS.items()],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": prose.TOKEN},
                "oauth": {"type": "oauth2", "description": prose.OAUTH, "flows": {"authorizationCode": _FLOW}},
            },
            "schemas": dict(sorted(builder.schemas.named.items())),
            "responses": dict(sorted(builder.refusals.items())),
            "examples": {code: {"summary": CODES[code][1], "value": examples.problem(code)} for code in CODES},
        },
    }


def _camel(name: str) -> str:
    return name.title().replace("_", "")


class _Builder:
    def __init__(self) -> None:
        self.schemas = Schemas()
        self.refusals: dict[str, Json] = {}
        self._problem = self.schemas.of(ProblemShape)

    def operation(self, route: Route) -> Json:
        declared = route.operation
        summary, _, more = route.text.partition("\n\n")
        described: Json = {
            "operationId": declared.name,
            "tags": [route.tag],
            "summary": prose.unwrap(summary).removesuffix("."),
            "description": f"{prose.unwrap(more)}\n\n{prose.ACCESS[declared.access]}".strip(),
            "security": _SECURITY[declared.access],
            "x-access": declared.access,
        }
        if parameters := inputs.parameters(route, self.schemas):
            described["parameters"] = parameters
        if body := declared.body or declared.form:
            name, schema = f"{_camel(declared.name)}Request", inputs.schema_of(body, self.schemas)
            self.schemas.named[name] = schema | {"description": f"The body of `{route.method.upper()} {route.path}`."}
            media = {"schema": ref(name), "example": examples.REQUESTS.get(declared.name)}
            content = {FORM if declared.form else JSON: media}
            described["requestBody"] = {"required": bool(schema.get("required")), "content": content}
        refusals: dict[int, list[Code]] = {}
        for code in route.codes:
            refusals.setdefault(CODES[code][0], []).append(code)
        responses = {status: self._reply(route, status) for status in declared.replies}
        responses |= {status: self._refusal(status, codes) for status, codes in refusals.items()}
        if declared.form:
            example = {"value": examples.problem("invalid") | examples.REPLIES["invalid_grant"]}
            content = {JSON: {"schema": self._problem, "examples": {"invalid": example}}}
            about = "OAuth's error, in `error`. It is a problem too."
            responses[400] = {"description": about, "content": self.refusals["Invalid"]["content"] | content}
        return described | {"responses": {str(status): responses[status] for status in sorted(responses)}}

    def _reply(self, route: Route, status: int) -> Json:
        if (annotation := route.operation.replies[status]) is None:
            return {"description": "Done. There is no body."}
        if annotation is Csv:
            example = {"value": examples.REPLIES[route.operation.name]}
            table = {"schema": {"type": "string"}, "examples": {"Table": example}}
            return {"description": "A table, with a row of headings.", "content": {Csv.MEDIA_TYPE: table}}
        schema = self.schemas.of(annotation)
        names = [name_in(option) for option in schema.get("oneOf", [schema]) if "$ref" in option]
        shown = {name: {"value": examples.reply(route.operation.name, name)} for name in names or ["Description"]}
        about = " Or: ".join(self.schemas.named[name]["description"] for name in names) or "The description."
        reply = {"description": about, "content": {JSON: {"schema": schema, "examples": shown}}}
        return reply | {"headers": {"Retry-After": _RETRY_AFTER}} if status == 202 else reply

    def _refusal(self, status: int, codes: list[Code]) -> Json:
        """Short lists of codes recur from route to route, so they are stated once."""
        narrowed = {"type": "object", "properties": {"code": {"type": "string", OPEN: codes}}, "required": ["code"]}
        media = {
            "schema": {"allOf": [self._problem, narrowed]},
            "examples": {code: {"$ref": f"#/components/examples/{code}"} for code in codes},
        }
        response: Json = {"description": ENUMS["ErrorCode"].explain(*codes), "content": {PROBLEM_JSON: media}}
        if status in _HEADERS:
            response["headers"] = _HEADERS[status]
        if len(codes) > 2:
            return response
        name = "Or".join(map(_camel, codes))
        self.refusals[name] = response
        return {"$ref": f"#/components/responses/{name}"}
