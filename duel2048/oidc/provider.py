"""Talking to the provider, through Authlib: where to send a browser, and who it was that came back."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings

from duel2048.common import clock

if TYPE_CHECKING:
    from authlib.integrations.django_client import DjangoOAuth2App

TIMEOUT_SECONDS = 4  # for each request to the provider
CLOCKS_DIFFER_SECONDS = 60
MOST_SUBJECT_CHARS = 255  # as OpenID Connect has it

logger = logging.getLogger(__name__)


class NotSignedIn(Exception):
    """Its message is for the player."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


class Attempt(NamedTuple):
    """What a browser keeps while it is at the provider."""

    state: str
    nonce: str
    code_verifier: str
    began_ms: int
    confirming: bool


class Person(NamedTuple):
    issuer: str
    subject: str


def begin(redirect_uri: str, *, afresh: bool, confirming: bool) -> tuple[str, Attempt]:
    """The provider's address for a new attempt.

    With `afresh`, it is asked to show its login even to someone who is signed in there. `confirming` insists on that.
    """
    more: dict[str, Any] = {"prompt": "login"} if afresh or confirming else {}
    if confirming:
        more["max_age"] = "0"
    scope = "openid email" if settings.OIDC_DOMAINS else "openid"
    with _faults_explained():
        made = _client().create_authorization_url(redirect_uri, scope=scope, **more)
    return made["url"], Attempt(made["state"], made["nonce"], made["code_verifier"], clock.now_ms(), confirming)


def finish(attempt: Attempt, answer: Mapping[str, Any], redirect_uri: str) -> Person:
    """`answer` is the query that the browser came back with. The caller has matched its `state` to the attempt."""
    if answer.get("error") == "access_denied":
        raise NotSignedIn("The sign-in was cancelled, or your account may not use this server.", 403)
    with _faults_explained():
        if not answer.get("code"):
            raise ValueError(f"it answered {answer.get('error')}: {answer.get('error_description')}")
        client = _client()
        token = client.fetch_access_token(redirect_uri, code=answer["code"], code_verifier=attempt.code_verifier)
        if (claims := client.parse_id_token(token, attempt.nonce, leeway=CLOCKS_DIFFER_SECONDS)) is None:
            raise ValueError("it gave no ID token")
        subject = claims["sub"]
        if not (isinstance(subject, str) and subject.isprintable() and 0 < len(subject) <= MOST_SUBJECT_CHARS):
            raise ValueError("the ID token's subject is not valid")
        if settings.OIDC_DOMAINS:
            # The standard lets a provider give the address in either place.
            has_address = {"email", "email_verified"} <= claims.keys()
            _require_domain(claims if has_address else client.userinfo(token=dict(token) | {"userinfo": claims}))
    signed_in_at = claims.get("auth_time")  # not every provider says
    if attempt.confirming and signed_in_at and signed_in_at + CLOCKS_DIFFER_SECONDS < attempt.began_ms / 1000:
        raise NotSignedIn("The sign-in service did not ask you to sign in again. Sign out there, and try again.", 403)
    return Person(claims["iss"], subject)


def _require_domain(claims: Mapping[str, Any]) -> None:
    name, _, domain = str(claims.get("email")).rpartition("@")
    verified = claims.get("email_verified") in (True, "true")
    if not (name and verified and domain.lower() in settings.OIDC_DOMAINS):
        logger.warning(
            "A sign-in was refused by DUEL2048_OIDC_DOMAINS: the provider gave %.300s, and email_verified of %.20r.",
            f"an address at {domain!r}" if name else "no address",
            claims.get("email_verified"),
        )
        wanted = " or ".join(settings.OIDC_DOMAINS)
        raise NotSignedIn(f"This server is for accounts with a verified address at {wanted}.", 403)


@contextmanager
def _faults_explained() -> Iterator[None]:
    """The cause goes to the host's log, since only the host can do anything about it."""
    # Here and below, the import waits for its first use: most servers have no provider, and it slows their start.
    from authlib.common.errors import AuthlibBaseError
    from joserfc.errors import JoseError
    from requests import RequestException

    try:
        yield
    except RequestException as error:
        logger.warning("The OpenID Connect provider gave no usable answer: %.300r", error)
        raise NotSignedIn("The sign-in service can't be reached. Try again in a moment.", 503) from None
    # The built-in ones are what Authlib raises for a reply of the wrong shape.
    except (AuthlibBaseError, JoseError, ValueError, LookupError, TypeError, AttributeError, RuntimeError) as error:
        logger.warning("A sign-in through the OpenID Connect provider was refused: %.300r", str(error))
        raise NotSignedIn("The sign-in service's answer was refused. If it happens again, tell the host.") from None


def _client() -> "DjangoOAuth2App":
    return _client_of(settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET)


@cache
def _client_of(issuer: str, client_id: str, client_secret: str) -> "DjangoOAuth2App":
    """It keeps the provider's description and keys, and fetches the keys again when it meets a new one."""
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "provider",
        client_id=client_id,
        client_secret=client_secret or None,
        server_metadata_url=f"{issuer}/.well-known/openid-configuration",
        client_kwargs={"code_challenge_method": "S256", "default_timeout": TIMEOUT_SECONDS},
    )
