"""The base of every view. `@operation` states who may call a method and what it takes and gives.

The same statement is enforced here and published in the OpenAPI description, so the two cannot differ.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar, cast
from uuid import UUID

import msgspec
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.dateparse import parse_datetime
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.authentication import BaseAuthentication
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import DateTimeField, Serializer
from rest_framework.views import APIView

from accounts import scopes, tokens
from accounts.membership import is_closed, members_only
from accounts.models import Token, User
from accounts.scopes import Access
from duel2048.common import links
from duel2048.common.errors import Code, Refused, invalid_fields
from duel2048.common.limits.load import Work
from duel2048.common.limits.rates import network_of
from duel2048.common.parsing import parse_bearer, parse_body, parse_struct

FORM = "application/x-www-form-urlencoded"
MOST_FAULTS_NAMED = 20

_Handler = TypeVar("_Handler", bound=Callable[..., Any])


class Csv:
    """The type of a reply that is a table, not JSON."""

    MEDIA_TYPE = "text/csv"


@dataclass(frozen=True)
class Operation:
    name: str
    access: Access
    # Status to reply type: a Struct, a union of them, a `Page[...]`, `Csv`, or None for no body.
    replies: Mapping[int, Any]
    body: type[Serializer[Any] | Struct] | None  # a Struct, if a frame has the same fields
    query: type[Serializer[Any]] | None
    # Those that the handler itself raises; access, bad input, rates and outages are implied.
    refusals: tuple[Code, ...]
    even_if_banned: bool = False
    form: type[Serializer[Any]] | None = None  # in place of `body`, for OAuth, whose own rules check it
    work: Work = "browse"  # its class, which says how soon a busy server refuses it


def operation(
    name: str,
    access: Access,
    replies: Mapping[int, Any],
    *,
    body: type[Serializer[Any] | Struct] | None = None,
    query: type[Serializer[Any]] | None = None,
    refusals: tuple[Code, ...] = (),
    even_if_banned: bool = False,
    form: type[Serializer[Any]] | None = None,
    work: Work = "browse",
) -> Callable[[_Handler], _Handler]:
    """The handler's docstring is the operation's public description; its first line is the summary."""

    def declare(handler: _Handler) -> _Handler:
        declared = Operation(name, access, replies, body, query, refusals, even_if_banned, form, work=work)
        handler.operation = declared  # type: ignore[attr-defined]
        return handler

    return declare


# A request is resolved twice, and a game's moves all have one path.
find_route = lru_cache(maxsize=1024)(resolve)


def work_of(method: str, path: str) -> Work:
    """A request's class, which the server needs before it spends a thread on it."""
    try:
        view = getattr(find_route(path.removesuffix("/")).func, "view_class", None)
    except Resolver404:
        return "browse"
    declared: Operation | None = getattr(getattr(view, method.lower(), None), "operation", None)
    return declared.work if declared else "browse"


class _BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        declared = (request.parser_context or {})["view"].declared
        if declared is None or declared.access == "anyone":
            return None
        if secret := parse_bearer(request.META.get("HTTP_AUTHORIZATION", "")):
            token = tokens.authenticate(secret, even_if_banned=declared.even_if_banned)
            return token.user, token
        return None


class _JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return b"" if data is None else links.complete_reply(msgspec.json.encode(data), renderer_context["request"])


class Resource(APIView):
    """A handler finds the caller in `token` and `player`, and its validated input in `body` and `query`."""

    body: dict[str, Any]
    query: dict[str, Any]
    ignores_unknown_fields = False
    needs_no_body = False  # then what is not a JSON object counts as an empty one
    authentication_classes = [_BearerToken]
    renderer_classes = [_JsonRenderer]

    @property
    def declared(self) -> Operation | None:
        """None for OPTIONS, or on the way to a 405."""
        method = (self.request.method or "").lower()
        return getattr(getattr(self, method, None), "operation", None) if method in self.http_method_names else None

    @property
    def token(self) -> Token | None:
        """The token, if it says who is asking."""
        return scopes.identifying(self.sent_token)

    @property
    def sent_token(self) -> Token | None:
        return cast(Token | None, self.request.auth)

    @property
    def caller(self) -> Token:
        """The token, where there must be one that says who is asking."""
        scopes.require(scopes.access_of(self.sent_token), "read")
        assert self.sent_token
        return self.sent_token

    @property
    def player(self) -> User:
        return self.caller.user

    @property
    def reader_id(self) -> UUID | None:
        return self.token.user_id if self.token else None

    @property
    def address(self) -> str:
        """The caller's address, as per-address limits count it."""
        return network_of(self.request.META.get("REMOTE_ADDR", ""))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[BaseRenderer, str]:
        """Every reply is JSON, whatever the request says it accepts."""
        return _JsonRenderer(), _JsonRenderer.media_type

    def check_permissions(self, request: Request) -> None:
        handled = request.method != "OPTIONS" and request.method in self.allowed_methods
        if handled and self.sent_token is None and is_closed(self):
            raise members_only()
        if self.declared:
            scopes.require(scopes.access_of(self.sent_token), self.declared.access)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if (declared := self.declared) is None:
            return
        if declared.query:
            self.query = validate(declared.query, request.query_params.dict())
        if declared.body:
            sent = _any_fields(request) if self.needs_no_body else parse_body(request.body, request.content_type)
            self.body = validate(declared.body, sent, strict=not self.ignores_unknown_fields)
        elif not declared.form:
            validate(Serializer, _any_fields(request), strict=True)

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)


def validate(kind: type[Serializer[Any] | Struct], data: dict[str, Any], *, strict: bool = False) -> dict[str, Any]:
    """A Struct is a frame's too, and so ignores unknown fields as a frame does."""
    if issubclass(kind, Struct):
        return asdict(parse_struct(data, kind))
    serializer = kind(data=data)
    if faults := dict(islice(_overlooked(serializer, data, strict), MOST_FAULTS_NAMED)):
        raise invalid_fields(faults)
    if not serializer.is_valid():
        raise invalid_fields({field: _messages(errors) for field, errors in serializer.errors.items()})
    return dict(serializer.validated_data)


def _overlooked(serializer: Serializer[Any], data: dict[str, Any], strict: bool) -> Iterator[tuple[str, list[str]]]:
    """What DRF would let pass: it drops a field that it does not know, and takes a time with no zone for UTC."""
    for name, value in data.items():
        field = serializer.fields.get(name)
        if field is None and strict:
            yield name, [f"There is no such field. This takes {', '.join(serializer.fields) or 'none'}."]
        elif isinstance(field, Serializer) and isinstance(value, dict):
            yield from ((f"{name}.{inner}", messages) for inner, messages in _overlooked(field, value, strict))
        elif isinstance(field, DateTimeField) and _has_no_zone(value):
            yield name, ["Give the time's zone, as in 2027-01-02T18:00Z or 2027-01-02T18:00+01:00."]


def _has_no_zone(value: object) -> bool:
    with suppress(ValueError):  # DRF says what is wrong with it
        return (moment := parse_datetime(str(value))) is not None and moment.tzinfo is None
    return False


def _any_fields(request: Request) -> dict[str, Any]:
    """For a route that needs no body. What is not a JSON object, such as `null`, asks for nothing."""
    with suppress(Refused):
        return parse_body(request.body, request.content_type)
    return {}


def _messages(errors: object) -> list[str]:
    if isinstance(errors, dict):
        errors = list(errors.values())
    if isinstance(errors, list):
        return [message for error in errors for message in _messages(error)]
    return [str(errors)]
