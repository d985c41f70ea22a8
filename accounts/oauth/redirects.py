"""Where a code may be sent. No app is registered, so this rule and the player's eyes are all that guard it."""

import ipaddress
import re
from urllib.parse import parse_qs, urlencode, urlsplit

from duel2048.common.limits import LIMITS

RULE = (
    "redirect_uri must be https, http on loopback, or a private scheme with a dot in it, with no fragment or user "
    f"name, in at most {LIMITS.oauth_field_chars} characters of ASCII."
)
# Only forms that Python and every browser read alike, so that the origin shown is the origin reached.
_PLAIN = re.compile(r"(?:[A-Za-z0-9._~:/?@!$&'()*+,;=\[\]-]|%[0-9A-Fa-f]{2})+")
_HOST_AND_PORT = re.compile(r"(?P<host>[a-z0-9_.-]{1,253}|\[[0-9a-f:]{2,39}\])(?::(?P<port>[0-9]{1,5}))?")
_PRIVATE_SCHEME = re.compile(r"(?=.{,100}\Z)[a-z0-9+-]+(?:\.[a-z0-9+-]+)+")
_USUAL_PORTS = {"https": 443, "http": 80}
# With one of these already in its query, an app could read a planted value in place of ours.
_OUR_PARAMETERS = {"code", "state", "iss", "error"}


def origin_of(uri: str) -> str | None:
    """What the player is shown, or None if no code may go there."""
    if len(uri) > LIMITS.oauth_field_chars or not _PLAIN.fullmatch(uri):
        return None
    try:
        parts = urlsplit(uri)
    except ValueError:
        return None
    if "@" in parts.netloc or _OUR_PARAMETERS & parse_qs(parts.query.replace(";", "&"), keep_blank_values=True).keys():
        return None
    if parts.scheme not in _USUAL_PORTS:
        return f"{parts.scheme}:" if _PRIVATE_SCHEME.fullmatch(parts.scheme) else None
    if not (found := _HOST_AND_PORT.fullmatch(parts.netloc.lower())):
        return None
    host, port = found["host"], int(found["port"] or _USUAL_PORTS[parts.scheme])
    if port > 65535 or (parts.scheme == "http" and not _is_loopback(host)):
        return None
    return f"{parts.scheme}://{host}" + ("" if port == _USUAL_PORTS[parts.scheme] else f":{port}")


def with_answer(uri: str, answer: dict[str, str | None]) -> str:
    """Added to the text as it was given. To parse it and put it together again, as oauthlib does, would change it."""
    joint = "&" if urlsplit(uri).query else "" if uri.endswith("?") else "?"
    return uri + joint + urlencode({name: value for name, value in answer.items() if value})


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
