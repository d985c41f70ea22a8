"""Reads settings from the environment. A bad value stops the start with one line that names it and the cure."""

import ipaddress
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ  # type: ignore[import-untyped]
import platformdirs
from django.core.exceptions import ImproperlyConfigured

SECRET_KEY_LENGTH = 32


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int, low: int, high: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) < 10 and low <= int(value) <= high):
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to a whole number from {low} to {high}.")
    return int(value)


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to {' or '.join((default, *others))}.")
    return value


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """The value is left out of the error, since a URL can hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        if not value or (parts.scheme in schemes and parts.port != 0):
            return value
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} is not a URL that can be used; write it like {example}.")


def public_url(name: str) -> str:
    value = url(name, ("http", "https"), "https://duel.example.org").rstrip("/")
    parts = urlsplit(value)
    if value and (not parts.hostname or parts.path or parts.query or parts.fragment or parts.username):
        raise ImproperlyConfigured(f"{name} must be a scheme and a host alone, like https://duel.example.org.")
    return f"{parts.scheme}://{parts.netloc.lower()}" if value else ""


def networks(name: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(item, strict=False)) for item in text(name).replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name}: {error}; write it like 127.0.0.1,10.0.0.0/8.") from None


def postgres(database_url: str) -> dict[str, Any]:
    database: dict[str, Any] = environ.Env.db_url_config(database_url, "django.db.backends.postgresql")
    if not database.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL names no database; write it like postgres://user@host/duel2048.")
    return database


def email(name: str) -> dict[str, Any]:
    value = url(name, ("smtp", "smtps", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587")
    return dict(environ.Env.email_url_config(value)) if value else {}


def secret_key(name: str) -> str:
    key = text(name)
    if len(key) < SECRET_KEY_LENGTH:
        raise ImproperlyConfigured(
            f"{name} must be set, to {SECRET_KEY_LENGTH} characters or more; "
            'make one with: python3 -c "import secrets; print(secrets.token_urlsafe(50))"'
        )
    return key


def data_dir(name: str) -> Path:
    return Path(text(name) or platformdirs.user_data_dir("duel2048", appauthor=False)).expanduser().resolve()


def stored_secret_key(folder: Path) -> str:
    """Makes the embedded default's folder and key on first use."""
    path = folder / "secret_key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            # Renamed into place, so that a crash cannot leave half a key.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
            os.replace(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot keep data in {folder} ({error.strerror}); set DUEL2048_DATA_DIR to a folder you can write to."
        ) from None
