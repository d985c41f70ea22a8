"""An app's request, the player's answer to it, and the code that a yes gives."""

import re
import secrets
from datetime import timedelta
from types import SimpleNamespace
from typing import Any, NamedTuple

from django.db import transaction
from oauthlib.common import Request
from oauthlib.oauth2 import (
    AccessDeniedError,
    AuthorizationCodeGrant,
    InvalidRequestError,
    InvalidRequestFatalError,
    InvalidScopeError,
    OAuth2Error,
    RequestValidator,
    UnsupportedResponseTypeError,
)

from accounts import tokens
from accounts.models import Grant, Token
from accounts.oauth import redirects
from accounts.oauth.messages import request_of
from accounts.scopes import DEFAULT, FOR_ANYONE, Scope, in_order
from duel2048.common import clock
from duel2048.common.limits import LIMITS, rates

FIELDS = ("response_type", "client_id", "redirect_uri", "scope", "state", "code_challenge", "code_challenge_method")
CODE_LASTS = timedelta(seconds=60)
NAME_CHARS = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Line breaks, and direction marks, by which one name can be made to read as another.
_MARKS = re.compile(r"[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


class Asking(NamedTuple):
    """A sound request, as the player is shown it."""

    name: str
    origin: str
    scopes: list[Scope]


def read(fields: dict[str, str]) -> Asking:
    """Raises an OAuth2Error, which is a FatalClientError if the app may not be told."""
    grant = AuthorizationCodeGrant(_Rules(), pre_auth=[_only_code_with_s256])
    scopes, _ = grant.validate_authorization_request(request_of(fields))
    return Asking(fields["client_id"], redirects.origin_of(fields["redirect_uri"]) or "", in_order(scopes))


def allow(caller: Token, fields: dict[str, str], issuer: str) -> str:
    """The address that takes the code to the app."""
    asking = read(fields)
    code = secrets.token_urlsafe(32)  # as strong as a token, since it too is stored under a fast hash
    rates.spend("grants_per_account", caller.user_id)
    with transaction.atomic():
        user = tokens.lock_holder(caller)
        if not tokens.of_app(user, asking.name, asking.origin).exists():
            tokens.require_room(user)
        Grant.objects.create(
            digest=tokens.digest_of(code),
            user=user,
            given_by=caller.id,
            client_id=asking.name,
            redirect_uri=fields["redirect_uri"],
            scopes=" ".join(asking.scopes),
            code_challenge=fields["code_challenge"],
            expires_at=clock.now() + CODE_LASTS,
        )
    return redirects.with_answer(fields["redirect_uri"], {"code": code, "state": fields.get("state"), "iss": issuer})


def refusal(fields: dict[str, str], issuer: str, error: OAuth2Error | None = None) -> str:
    """The address that tells the app of an error, or else that the player said no. `redirect_uri` has been checked."""
    told = dict((error or AccessDeniedError("The player said no.")).twotuples)
    return redirects.with_answer(fields["redirect_uri"], told | {"state": fields.get("state"), "iss": issuer})


def _only_code_with_s256(request: Request) -> dict[str, Any]:
    """oauthlib by itself would also take `none` and hybrid responses, and a `plain` challenge."""
    if request.response_type not in ("code", None):
        raise UnsupportedResponseTypeError("response_type must be code.")
    if request.code_challenge_method != "S256":
        raise InvalidRequestError("PKCE is required, with code_challenge_method=S256.")
    if not re.fullmatch(r"[A-Za-z0-9_-]{43}", request.code_challenge or ""):
        raise InvalidRequestError("code_challenge must be a SHA-256 hash in base64url, with no padding.")
    return {}


class _Rules(RequestValidator):
    """Each raises where it could return False, so that the error names its cause."""

    def validate_client_id(self, client_id: str, request: Request, *args: Any, **kwargs: Any) -> bool:
        if not client_id.strip() or len(client_id) > NAME_CHARS or _CONTROL.search(client_id):
            raise InvalidRequestFatalError(f"client_id must be a name of up to {NAME_CHARS} characters, on one line.")
        if _MARKS.search(client_id):
            raise InvalidRequestFatalError("client_id may hold no direction marks or line breaks.")
        if len(state := request.state or "") > LIMITS.oauth_field_chars or _CONTROL.search(state):
            raise InvalidRequestFatalError(f"state may be up to {LIMITS.oauth_field_chars} characters, on one line.")
        # Before oauthlib's own look at it, which does not say what is wrong.
        if not redirects.origin_of(request.redirect_uri or ""):
            raise InvalidRequestFatalError(redirects.RULE)
        request.client = SimpleNamespace(client_id=client_id)
        return True

    def validate_redirect_uri(self, *args: Any, **kwargs: Any) -> bool:
        return True

    def validate_response_type(self, *args: Any, **kwargs: Any) -> bool:
        return True

    def get_default_scopes(self, *args: Any, **kwargs: Any) -> list[str]:
        return list(DEFAULT)

    def validate_scopes(self, client_id: str, scopes: list[str], *args: Any, **kwargs: Any) -> bool:
        if set(scopes) - {*FOR_ANYONE, ""}:
            raise InvalidScopeError(f"scope is any of {', '.join(FOR_ANYONE)}, separated by spaces.")
        return True
