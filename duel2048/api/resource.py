"""The base of every view. `@operation` states who may call a method and what it takes and gives.

The same statement is enforced here and published in the OpenAPI description, so the two cannot differ.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar
from uuid import UUID

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts import tokens
from accounts.models import Token, User
from duel2048.common.errors import Code, Refused, invalid_fields
from duel2048.common.limits.rates import network_of
from duel2048.common.parsing import parse_bearer, parse_body

# anyone: a token is not even read.  public: none is needed, but a bad one is refused.
# player: any token.  owner: a token from signing in, not a named one.
Access: TypeAlias = Literal["anyone", "public", "player", "owner"]
_Handler = TypeVar("_Handler", bound=Callable[..., Any])


@dataclass(frozen=True)
class Operation:
    name: str
    access: Access
    # Status to reply type: a Struct, a union of them, a `Page[...]`, or None for no body.
    replies: Mapping[int, Any]
    body: type[Serializer[Any]] | None
    query: type[Serializer[Any]] | None
    # Those that the handler itself raises; access, bad input, rates and outages are implied.
    refusals: tuple[Code, ...]


def operation(
    name: str,
    access: Access,
    replies: Mapping[int, Any],
    *,
    body: type[Serializer[Any]] | None = None,
    query: type[Serializer[Any]] | None = None,
    refusals: tuple[Code, ...] = (),
) -> Callable[[_Handler], _Handler]:
    """The handler's docstring is the operation's public description; its first line is the summary."""

    def declare(handler: _Handler) -> _Handler:
        handler.operation = Operation(name, access, replies, body, query, refusals)  # type: ignore[attr-defined]
        return handler

    return declare


class Resource(APIView):
    """A handler finds the caller in `token` and `player`, and its validated input in `body` and `query`."""

    token: Token | None = None
    body: dict[str, Any]
    query: dict[str, Any]

    @property
    def player(self) -> User:
        if self.token is None:
            raise Refused("unauthenticated", "Send a token as `Authorization: Bearer <token>`.")
        return self.token.user

    @property
    def reader_id(self) -> UUID | None:
        return self.token.user_id if self.token else None

    @property
    def address(self) -> str:
        """The caller's address, as per-address limits count it."""
        return network_of(self.request.META.get("REMOTE_ADDR", ""))

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        method = (request.method or "").lower()
        handler = getattr(self, method, None) if method in self.http_method_names else None
        declared: Operation | None = getattr(handler, "operation", None)
        if declared is None:
            return  # OPTIONS, or on its way to a 405
        self._admit(request, declared.access)
        if declared.query:
            self.query = _validate(declared.query, request.query_params.dict())
        if declared.body:
            self.body = _validate(declared.body, parse_body(request.body, request.content_type))

    def _admit(self, request: Request, access: Access) -> None:
        if access != "anyone" and (secret := parse_bearer(request.META.get("HTTP_AUTHORIZATION", ""))):
            self.token = tokens.authenticate(secret)
        if access in ("player", "owner"):
            request.user = self.player
        if access == "owner" and self.token and self.token.name:
            raise Refused("forbidden", "A named token can play, but cannot manage the account.")

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)


def _validate(serializer_class: type[Serializer[Any]], data: dict[str, Any]) -> dict[str, Any]:
    serializer = serializer_class(data=data)
    if not serializer.is_valid():
        raise invalid_fields({field: _messages(errors) for field, errors in serializer.errors.items()})
    return dict(serializer.validated_data)


def _messages(errors: object) -> list[str]:
    if isinstance(errors, dict):
        errors = list(errors.values())
    if isinstance(errors, list):
        return [message for error in errors for message in _messages(error)]
    return [str(errors)]
