"""Signing in from another app. These routes take OAuth's forms, and their errors carry OAuth's fields."""

import base64
from typing import Annotated, Any, Literal
from urllib.parse import unquote_plus

from django.http import QueryDict
from django.urls import path
from msgspec import Struct
from oauthlib.oauth2 import InvalidRequestError
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.membership import open_to_strangers
from accounts.oauth import consent, exchange
from accounts.oauth.messages import as_refusals, issuer_for, single_values
from accounts.scopes import FOR_ANYONE, Scope
from duel2048.api.fields import Text
from duel2048.api.resource import FORM, Resource, operation
from duel2048.common.about import about
from duel2048.common.errors import DATABASE_DOWN, Code, Refused, unavailable

NO_STORE = {"Cache-Control": "no-store", "Pragma": "no-cache"}
_ERRORS: dict[Code, str] = {
    "unauthenticated": "invalid_token",
    "forbidden": "access_denied",
    "banned": "access_denied",
    "limit_reached": "access_denied",
    "rate_limited": "temporarily_unavailable",
    "unavailable": "temporarily_unavailable",
}


class Exact(Text):
    """OAuth compares these letter for letter. Its own rules say which may be empty."""

    def __init__(self, help_text: str, *, required: bool = True) -> None:
        optional = not required
        super().__init__(
            help_text=help_text, required=required, allow_null=optional, allow_blank=optional, trim_whitespace=False
        )


class NewGrant(serializers.Serializer[Any]):
    response_type = Exact("Always `code`.")
    client_id = Exact(
        "The app's name: one line of up to 100 characters, with no direction marks. It is not registered."
    )
    redirect_uri = Exact(
        "https, http on loopback, or a private scheme with a dot in it. It must be ASCII, with no fragment or user "
        "name, and no `code`, `state`, `iss` or `error` in its query. The answer is added to it as it was written."
    )
    scope = Exact("Scopes, separated by spaces. The default is `play`.", required=False)
    state = Exact("Comes back as it is.", required=False)
    code_challenge = Exact("The SHA-256 hash of the app's `code_verifier`, in base64url with no padding.")
    code_challenge_method = Exact("Always `S256`.")


class CodeForm(serializers.Serializer[Any]):
    grant_type = Exact("Always `authorization_code`.")
    code = Exact("From the redirect's query.")
    code_verifier = Exact("The 43 to 128 random characters that `code_challenge` was made from.")
    redirect_uri = Exact("Exactly as it was in the request for consent.")
    client_id = Exact("Exactly as it was there. It may come as the user name of Basic authentication instead.")


class RevocationForm(serializers.Serializer[Any]):
    token = Exact("The token to revoke.")
    client_id = Exact("If it is given, it must be the one that the token was given to.", required=False)


class GrantShape(Struct):
    """A player's consent."""

    redirect: Annotated[str, about("Send the browser here: `redirect_uri` with `code`, `state` and `iss`.")]


class AccessTokenShape(Struct):
    """An app's token."""

    access_token: Annotated[str, about("Send it as `Authorization: Bearer <token>`. It lasts until revoked.")]
    token_type: Annotated[Literal["Bearer"], about("Always `Bearer`.")]
    scope: Annotated[str, about("Its scopes, separated by spaces. It has `read` whether or not that is listed.")]


class AuthorizationServerShape(Struct):
    """What an OAuth library needs to know, as RFC 8414 has it."""

    issuer: Annotated[str, about("This server's address. A redirect has the same in `iss`.")]
    authorization_endpoint: Annotated[str, about("The consent page. Its query has the fields of a grant.")]
    token_endpoint: Annotated[str, about("Where a code is traded for a token.")]
    revocation_endpoint: Annotated[str, about("Where a token is given back.")]
    service_documentation: Annotated[str, about("The API's reference.")]
    scopes_supported: Annotated[tuple[Scope, ...], about("All that an app can ask for.")] = FOR_ANYONE
    response_types_supported: Annotated[tuple[str, ...], about("Only `code`.")] = ("code",)
    response_modes_supported: Annotated[tuple[str, ...], about("Only `query`.")] = ("query",)
    grant_types_supported: Annotated[tuple[str, ...], about("Only `authorization_code`.")] = ("authorization_code",)
    code_challenge_methods_supported: Annotated[tuple[str, ...], about("Only `S256`.")] = ("S256",)
    token_endpoint_auth_methods_supported: Annotated[tuple[str, ...], about("Only `none`.")] = ("none",)
    revocation_endpoint_auth_methods_supported: Annotated[tuple[str, ...], about("Only `none`.")] = ("none",)
    authorization_response_iss_parameter_supported: Annotated[bool, about("True: see RFC 9207.")] = True


class OAuthResource(Resource):
    ignores_unknown_fields = True  # as RFC 6749 requires

    def handle_exception(self, exc: Exception) -> Response:
        """One body is both a problem and OAuth's error."""
        refusal = unavailable() if isinstance(exc, DATABASE_DOWN) else exc
        if not isinstance(refusal, Refused):
            return super().handle_exception(exc)
        refusal.extras.setdefault("error", _ERRORS.get(refusal.code, "invalid_request"))
        refusal.extras["error_description"] = refusal.detail
        response = super().handle_exception(refusal)
        response["Cache-Control"] = "no-store"
        if self.declared and self.declared.form and refusal.code == "invalid":
            response["Content-Type"] = "application/json"  # strict libraries read no other
        return response

    def form(self, *known: str) -> dict[str, str]:
        if self.request.content_type.partition(";")[0].strip().lower() != FORM or self.request.query_params:
            raise InvalidRequestError(f"Send the fields in the body, as {FORM}.")
        return single_values(QueryDict(self.request.body), known)

    def names_in_header(self) -> set[str]:
        """Some libraries name even a public client by Basic authentication, with an empty password.

        RFC 6749 has them form-encode the name first, and many do not, so this gives each way to read it.
        """
        scheme, _, encoded = self.request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "basic":
            return set()
        try:
            name = base64.b64decode(encoded).rpartition(b":")[0]
        except ValueError:
            raise InvalidRequestError("The Authorization header is not base64.") from None
        as_sent = name.decode("latin-1")
        return {as_sent, unquote_plus(as_sent), name.decode(errors="replace")}


@open_to_strangers
class Metadata(Resource):
    @operation("get_oauth_metadata", "anyone", {200: AuthorizationServerShape})
    def get(self, request: Request) -> Response:
        """Read what an OAuth library needs to sign a player in."""
        issuer = issuer_for(request)
        paths = ("", "/oauth/authorize", "/api/v1/oauth/token", "/api/v1/oauth/revoke", "/api/v1/docs")
        home, authorize, token, revoke, docs = (issuer + path for path in paths)
        return Response(AuthorizationServerShape(home, authorize, token, revoke, docs))


class Grants(OAuthResource):
    @operation("create_grant", "owner", {200: GrantShape}, body=NewGrant, refusals=("limit_reached",))
    def post(self, request: Request) -> Response:
        """Let an app in.

        The consent page at `/oauth/authorize` calls this with the fields of its own query, when the player agrees.
        An app sends the player there, and does not call this itself.
        """
        with as_refusals():
            return Response(GrantShape(consent.allow(self.caller, self.body, issuer_for(request))), headers=NO_STORE)


@open_to_strangers
class Exchange(OAuthResource):
    @operation("exchange_code", "anyone", {200: AccessTokenShape}, form=CodeForm)
    def post(self, request: Request) -> Response:
        """Trade a code for a token.

        A code works once, for 60 seconds. Using it again also revokes the token that it gave.

        A refused try does not use the code up. `error` is `invalid_request` for a missing, repeated or malformed
        field, and `unsupported_grant_type` for another grant. It is `invalid_grant` if the code is unknown, expired or
        used, if the verifier, `client_id` or `redirect_uri` does not fit it, or if the player has since logged out,
        been banned or run out of tokens. What is refused before it reaches the route, such as a flood, has no `error`.

        At `limits.tokens_per_account`, an app that signs in again with the same name and origin loses its token that
        was unused for longest, and any other app is refused.
        """
        with as_refusals():
            token, secret = exchange.redeem(self.form(*exchange.FIELDS), self.names_in_header())
        return Response(AccessTokenShape(secret, "Bearer", token.scopes), headers=NO_STORE)


@open_to_strangers
class Revocation(OAuthResource):
    @operation("give_back_token", "anyone", {200: None}, form=RevocationForm)
    def post(self, request: Request) -> Response:
        """Revoke the token that is sent, as RFC 7009 has it.

        Its sockets are closed with code 4401. The reply is the same for a token that is unknown.
        """
        with as_refusals():
            exchange.give_back(self.form("token", "client_id"), self.names_in_header())
        return Response(headers=NO_STORE)


urlpatterns = [
    path("oauth/grants", Grants.as_view()),
    path("oauth/token", Exchange.as_view()),
    path("oauth/revoke", Revocation.as_view()),
]
METADATA_PATH = ".well-known/oauth-authorization-server"
