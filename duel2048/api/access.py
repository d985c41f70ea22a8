"""Who may call a route: DRF's authentication and permission, which read the `access` that its `@operation` states."""

from typing import Any, Literal, TypeAlias

from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from accounts import tokens
from accounts.models import Token, User
from duel2048.common.errors import Refused
from duel2048.common.parsing import parse_bearer

# anyone: a token is not even read.  public: none is needed, but a bad one is refused.
# player: any token.  owner: a token from signing in, not a named one.
Access: TypeAlias = Literal["anyone", "public", "player", "owner"]


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        declared = (request.parser_context or {})["view"].declared
        if declared is None or declared.access == "anyone":
            return None
        if secret := parse_bearer(request.META.get("HTTP_AUTHORIZATION", "")):
            token = tokens.authenticate(secret, even_if_banned=declared.even_if_banned)
            return token.user, token
        return None


class HasAccess(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        access, token = view.declared and view.declared.access, view.token
        if access in ("player", "owner") and token is None:
            raise no_token()
        if access == "owner" and token.name:
            raise Refused("forbidden", "A named token can play, but cannot manage the account.")
        return True


def no_token() -> Refused:
    return Refused("unauthenticated", "Send a token as `Authorization: Bearer <token>`.")
