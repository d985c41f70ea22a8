"""What the host has said about this server: its name, whom to ask, and its terms."""

from typing import Annotated, Any

from django.conf import settings
from django.http import HttpRequest
from msgspec import Struct
from msgspec.structs import asdict

from duel2048.common.about import about


class SiteShape(Struct):
    """This server, as its host names it. Show each field as text."""

    name: Annotated[str, about("The server's name. It is `duel2048` unless the host has given one.")]
    contact: Annotated[str | None, about("How to reach the host: an email address, a link or a few words.")]
    terms_url: Annotated[str | None, about("The host's terms. Show the link wherever an account is made.")]
    privacy_url: Annotated[str | None, about("The host's privacy notice. Show it beside the terms.")]


def show_site() -> SiteShape:
    return SiteShape(
        settings.SITE_NAME, settings.CONTACT or None, settings.TERMS_URL or None, settings.PRIVACY_URL or None
    )


def ways_in() -> dict[str, bool]:
    return {"private": settings.PRIVATE, "join_code": bool(settings.JOIN_CODE), "oidc": bool(settings.OIDC_ISSUER)}


def context(request: HttpRequest) -> dict[str, Any]:
    """For every template. The admin's login page has a `site` of its own."""
    return {"this_site": asdict(show_site()) | ways_in()}
