"""Who may call a route: DRF's authentication and permission, which read the `access` that its `@operation` states."""

from typing import Any

from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from accounts import scopes, tokens
from accounts.models import Token, User
from duel2048.common.parsing import parse_bearer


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
        if view.declared:
            scopes.require(scopes.access_of(view.token), view.declared.access)
        return True
