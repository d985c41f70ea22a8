"""Reads settings from the environment. A bad value stops the start with one line that names it and the cure."""

import email.errors
import email.policy
import ipaddress
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo, available_timezones

import platformdirs
from django.core.exceptions import ImproperlyConfigured

SECRET_KEY_LENGTH = 32

# The closing quote is the last character, so `"A" and "B"` is not quoted. A word processor's quotes count too.
_QUOTED = re.compile(r""""(?:[^"]|\\")*"|'.*'|\u201c[^\u201d]*\u201d""", re.DOTALL)
# Browsers know neither of the first two. EST and MST never change their clocks, as the places that use those names do.
_MISLEADING_ZONES = {"localtime", "Factory", "EST", "MST"}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def unquoted(name: str, default: str = "") -> str:
    """`docker run --env-file` leaves quotes and comments on. Not for a value that may be wrapped in its own quotes."""
    value = text(name)
    if quoted := _QUOTED.fullmatch(value):
        return quoted[0][1:-1].strip() or default
    if re.search(r"\s#\s", value):
        raise _commented(name)
    return value or default


def _commented(name: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} has a comment after it; put the comment on a line of its own.")


def whole_number(name: str, default: int, low: int, high: int) -> int:
    value = unquoted(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) < 10 and low <= int(value) <= high):
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to a whole number from {low} to {high}.")
    return int(value)


def choice(name: str, default: str, *others: str) -> str:
    value = unquoted(name, default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to {' or '.join((default, *others))}.")
    return value


def time_zone(name: str) -> ZoneInfo:
    if not (value := unquoted(name)):
        return ZoneInfo("UTC")
    known = {zone.lower(): zone for zone in available_timezones() - _MISLEADING_ZONES}
    if zone := known.get(value.lower().replace(" ", "_")):
        return ZoneInfo(zone)
    raise ImproperlyConfigured(f"{name} is {value!r}; name a zone by its city, like Europe/Berlin or America/Denver.")


def line(name: str, default: str, most: int) -> str:
    """Text for people to read. It goes into mail headers too."""
    value = " ".join(unquoted(name).split()) or default
    if len(value) > most or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in value):
        raise ImproperlyConfigured(f"{name} must be text in UTF-8, of up to {most} characters.")
    return value


def link(name: str, example: str) -> str:
    value = unquoted(name)
    with suppress(ValueError):
        parts = urlsplit(value)
        if not value or (parts.scheme in ("http", "https") and parts.hostname and re.fullmatch(r"\S+", value)):
            return value
    raise ImproperlyConfigured(f"{name} is {value!r}; write it like {example}, with no spaces.")


def issuer(name: str) -> str:
    """Providers show their issuer, or the address of their description, and either will do."""
    value = link(name, "https://login.example.org").partition("/.well-known/openid-configuration")[0].rstrip("/")
    if "?" in value or "#" in value:
        raise ImproperlyConfigured(f"{name} is {value!r}; give the provider's issuer, which has no ? or #.")
    if (
        value
        and urlsplit(value).scheme != "https"
        and urlsplit(value).hostname not in ("localhost", "127.0.0.1", "::1")
    ):
        raise ImproperlyConfigured(f"{name} must start with https://, since sign-ins are trusted by it.")
    return value


def domains(name: str) -> list[str]:
    found = [item.removeprefix("@") for item in re.split(r"[\s,;]+", unquoted(name).lower()) if item]
    if (unquoted(name) and not found) or not all(re.fullmatch(r"[\w-]+(\.[\w-]+)+", item) for item in found):
        raise ImproperlyConfigured(f"{name} is {unquoted(name)!r}; write it like example.org,pupils.example.org.")
    return found


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """The value is left out of the error, since a URL can hold a password."""
    value = unquoted(name)
    if re.search(r"\s#", value):  # systemd and `docker run --env-file` keep it as part of the value
        raise _commented(name)
    if not value or _is_url(value, schemes):
        return value
    hint = ", and percent-encode any of / ? # [ ] in its password" if "@" in value else ""
    raise ImproperlyConfigured(f"{name} is not a URL that can be used; write it like {example}{hint}.")


def _is_url(value: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(value)
        hosts = parts.netloc.rpartition("@")[2]
        ports = [urlsplit(f"//{host}").port for host in (hosts.split(",") if "postgres" in schemes else [hosts])]
    except ValueError:
        return False
    # An @ after the host shows that a character of the password was taken for the host's end.
    after_host = [parts.path, parts.fragment, *dict(parse_qsl(parts.query, keep_blank_values=True))]
    return parts.scheme in schemes and 0 not in ports and "@" not in "".join(after_host)


def public_url(name: str) -> str:
    value = url(name, ("http", "https"), "https://duel.example.org").rstrip("/")
    if not value:
        return ""
    parts = urlsplit(value)
    if parts.hostname and not (parts.path or parts.query or parts.fragment or parts.username):
        if parts.hostname in ("0.0.0.0", "::"):
            raise ImproperlyConfigured(f"{name} is {value!r}, which only listens; give the address that players type.")
        # A browser leaves the usual port out of its origin, and a provider compares addresses to the letter.
        usual_port = ":443" if parts.scheme == "https" else ":80"
        host, colon, rest = parts.netloc.lower().removesuffix(usual_port).removesuffix(":").partition(":")
        with suppress(UnicodeError):
            host = host.removesuffix(".").encode("idna").decode()  # as browsers send it, and Django compares it
            if re.fullmatch(r"[a-z0-9.-]+|\[[a-f0-9]*", host):
                return f"{parts.scheme}://{host}{colon}{rest}"
        raise ImproperlyConfigured(f"{name} has the host {host!r}; use one name, of letters, digits, dots and hyphens.")
    raise ImproperlyConfigured(f"{name} must be a scheme and a host alone, like https://duel.example.org.")


def sender(name: str, default: str) -> str:
    if not (value := unquoted(name)):
        return default
    with suppress(IndexError, ValueError, email.errors.HeaderParseError):
        header = email.policy.default.header_factory("From", value)
        broken = any(isinstance(defect, email.errors.InvalidHeaderDefect) for defect in header.defects)
        if len(header.addresses) == 1 and not (broken and "@" in value):  # a mail server may complete a bare name
            return value
    raise ImproperlyConfigured(f'{name} is {value!r}; write it like duel@example.org or "A, B" <duel@example.org>.')


def networks(name: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(item, strict=False)) for item in unquoted(name).replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name}: {error}; write it like 127.0.0.1,10.0.0.0/8.") from None


def secret_key(name: str, default: str = "") -> str:
    if default and not text(name):
        return default
    if len(key := text(name)) < SECRET_KEY_LENGTH:
        raise ImproperlyConfigured(
            f"{name} must be set, to {SECRET_KEY_LENGTH} characters or more; "
            'make one with: python3 -c "import secrets; print(secrets.token_urlsafe(50))"'
        )
    return key


def data_dir(name: str) -> Path:
    return Path(unquoted(name) or platformdirs.user_data_dir("duel2048", appauthor=False)).expanduser().resolve()
