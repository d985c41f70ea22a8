"""Links to the server's pages. With no public URL set, each reader gets the name by which they reached the server.

An event is encoded once for all its readers, so a shape's `url` is only a path then, and is completed on its way out.
"""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# Inside a JSON string the quotes would be escaped, so no player's text can match this.
_PATH_ONLY = 'url":"/'


def link_to(path: str) -> str:
    """For a shape's field whose name ends in `url`."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL_IS_SET else path


def complete_frame(json: str, origin: str) -> str:
    return json.replace(_PATH_ONLY, f'url":"{origin}/') if _PATH_ONLY in json else json


def complete_reply(json: bytes, request: HttpRequest) -> bytes:
    return complete_frame(json.decode(), origin_of_request(request)).encode() if _PATH_ONLY.encode() in json else json


def origin_of_request(request: HttpRequest) -> str:
    return settings.PUBLIC_URL if settings.PUBLIC_URL_IS_SET else f"{request.scheme}://{request.get_host()}"


def origin_of_socket(scope: Mapping[str, Any]) -> str:
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
    if settings.PUBLIC_URL_IS_SET or not split_domain_port(host)[0]:
        return settings.PUBLIC_URL
    return f"{'https' if scope.get('scheme') == 'wss' else 'http'}://{host}"
