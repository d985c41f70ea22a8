"""Trading a code for a token, and giving a token back."""

import re
from collections.abc import Collection
from types import SimpleNamespace
from typing import Any

from django.db import transaction
from oauthlib.common import Request
from oauthlib.oauth2 import (
    AuthorizationCodeGrant,
    InvalidGrantError,
    RequestValidator,
    UnsupportedGrantTypeError,
)

from accounts import tokens
from accounts.locking import can_play, lock_accounts
from accounts.models import Grant, Token, User
from accounts.oauth import redirects
from accounts.oauth.messages import request_of, require_fields
from duel2048.common import clock
from duel2048.common.errors import Refused

FIELDS = ("grant_type", "code", "code_verifier", "redirect_uri", "client_id")
_VERIFIER = re.compile(r"[A-Za-z0-9._~-]{43,128}")


def redeem(fields: dict[str, str], names_in_header: Collection[str]) -> tuple[Token, str]:
    """The app's token and its secret, or an OAuth2Error. A refused try does not use the code up."""
    if fields.get("grant_type", "authorization_code") != "authorization_code":
        raise UnsupportedGrantTypeError("grant_type must be authorization_code.")
    require_fields(fields, ["grant_type", "code"])
    digest = tokens.digest_of(fields["code"])
    found = Grant.objects.filter(digest=digest)
    with transaction.atomic():
        users = lock_accounts(list(found.values_list("user_id", flat=True)))
        if grant := found.first():  # again, since another use may have held the lock
            return _trade(grant, users.get(grant.user_id), _named(fields, names_in_header, grant.client_id))
        # Two have had this code, and nothing says which of them is the app.
        for token in Token.objects.filter(code_digest=digest):
            tokens.log_out(token)
    raise InvalidGrantError("The code is unknown, expired or used. A second use revokes the token from the first.")


def give_back(fields: dict[str, str], names_in_header: Collection[str]) -> None:
    """RFC 7009. Any token is taken, since whoever holds one could log out with it."""
    require_fields(fields, ["token"])
    for token in Token.objects.filter(digest=tokens.digest_of(fields["token"])):
        if token.origin and _named(fields, names_in_header, token.name).get("client_id", token.name) != token.name:
            raise InvalidGrantError("The token was given to another client_id.")
        tokens.log_out(token)


def _named(fields: dict[str, str], names_in_header: Collection[str], expected: str) -> dict[str, str]:
    """With the header's `client_id`, if the form has none."""
    if not names_in_header:
        return fields
    return {"client_id": expected if expected in names_in_header else min(names_in_header)} | fields


def _trade(grant: Grant, user: User | None, fields: dict[str, str]) -> tuple[Token, str]:
    # oauthlib would guess at some of these.
    require_fields(fields, ["client_id", "redirect_uri"])
    if user is None or not can_play(user, clock.now()) or not user.tokens.filter(id=grant.given_by).exists():
        raise InvalidGrantError("The player has been signed out since they agreed.")
    AuthorizationCodeGrant(_Rules(grant)).validate_token_request(request_of(fields))
    origin = redirects.origin_of(grant.redirect_uri) or ""
    try:
        issued = tokens.issue_for_app(user, grant.client_id, origin, grant.scopes.split(), bytes(grant.digest))
    except Refused as refusal:
        raise InvalidGrantError(refusal.detail) from None
    grant.delete()
    return issued


class _Rules(RequestValidator):
    """What oauthlib asks about one code."""

    def __init__(self, grant: Grant) -> None:
        self._grant = grant

    def client_authentication_required(self, *args: Any, **kwargs: Any) -> bool:
        return False

    def authenticate_client_id(self, client_id: str, request: Request, *args: Any, **kwargs: Any) -> bool:
        request.client = SimpleNamespace(client_id=client_id)
        return True

    def validate_grant_type(self, *args: Any, **kwargs: Any) -> bool:
        return True

    def validate_code(
        self, client_id: str, code: str, client: Any, request: Request, *args: Any, **kwargs: Any
    ) -> bool:
        if self._grant.expires_at <= clock.now():
            raise InvalidGrantError("The code has expired.")
        if client_id != self._grant.client_id:
            raise InvalidGrantError("The code was given to another client_id.")
        if request.code_verifier and not _VERIFIER.fullmatch(request.code_verifier):
            raise InvalidGrantError("code_verifier must be 43 to 128 characters from A-Z, a-z, 0-9 and -._~")
        return True

    def get_code_challenge(self, code: str, request: Request) -> str:
        return self._grant.code_challenge

    def get_code_challenge_method(self, code: str, request: Request) -> str:
        return "S256"

    def confirm_redirect_uri(self, client_id: str, code: str, redirect_uri: str, *args: Any, **kwargs: Any) -> bool:
        if redirect_uri != self._grant.redirect_uri:  # False would be `invalid_request`, against RFC 6749
            raise InvalidGrantError("redirect_uri is not exactly the one that the code was sent to.")
        return True
