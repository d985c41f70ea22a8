"""The code in a reset link. It signs the account's password hash and email, so a change to either ends it."""

from uuid import UUID

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.signing import BadSignature, TimestampSigner
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts.models import User

_ID_CHARS = 32


def make(user: User) -> str:
    # Encoded into one word, since a mail reader can end a link at a colon or a last hyphen.
    return urlsafe_base64_encode(_signer(user).sign(user.id.hex).encode())


def owner_of(code: str) -> UUID | None:
    """Whose code it claims to be."""
    try:
        return UUID((code if _is_older(code) else _decoded(code))[:_ID_CHARS])
    except ValueError:
        return None


def is_good(code: str, user: User) -> bool:
    if _is_older(code):
        return default_token_generator.check_token(user, code[_ID_CHARS + 1 :])
    try:
        return _signer(user).unsign(_decoded(code), max_age=settings.PASSWORD_RESET_TIMEOUT) == user.id.hex
    except (BadSignature, ValueError):
        return False


def _is_older(code: str) -> bool:
    """Version 0.1.0 sent the id, a hyphen and a token. Such a link may be in an inbox during an upgrade."""
    return code[_ID_CHARS:].startswith("-")


def _decoded(code: str) -> str:
    return urlsafe_base64_decode(code).decode()


def _signer(user: User) -> TimestampSigner:
    return TimestampSigner(salt=f"password reset {user.password} {user.email}")
