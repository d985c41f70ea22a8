"""What passes between this server and oauthlib: an app's fields, its errors, and the server's own name."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.http import HttpRequest, QueryDict
from oauthlib.common import Request
from oauthlib.oauth2 import InvalidRequestError, OAuth2Error

from duel2048.common import links
from duel2048.common.errors import Refused


def issuer_for(request: HttpRequest) -> str:
    """Libraries hold it to the address that they were given. With no public URL set, that can be any."""
    url = links.origin_of_request(request)
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def single_values(sent: QueryDict, known: Collection[str]) -> dict[str, str]:
    """Other fields are dropped, since oauthlib would take `scopes`, `user` or `response_mode` at their word."""
    for name in known:
        if len(sent.getlist(name)) > 1:
            raise InvalidRequestError(f"{name} is given more than once.")
    return {name: str(sent[name]) for name in known if sent.get(name)}


def request_of(fields: dict[str, str]) -> Request:
    return Request("", "POST", {name: value for name, value in fields.items() if value})


def require_fields(fields: dict[str, str], names: Collection[str]) -> None:
    if missing := [name for name in names if not fields.get(name)]:
        raise InvalidRequestError(f"Missing: {', '.join(missing)}.")


@contextmanager
def as_refusals() -> Iterator[None]:
    """Raise oauthlib's errors as the API's own, with OAuth's code in `error`."""
    try:
        yield
    except OAuth2Error as error:
        detail = error.description or "code_verifier does not match code_challenge."  # oauthlib has no words for that
        raise Refused("invalid", detail, errors={"request": [detail]}, error=error.error) from None
