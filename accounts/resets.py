"""Resetting a forgotten password. A code signs the stored hash and the email, so a change to either ends it."""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts import passwords, tokens
from accounts.locking import lock_accounts, require_player
from accounts.logins import confirm_password
from accounts.models import User
from duel2048.common import clock
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import rates


def make_code(user: User) -> str:
    # Encoded into one word, since a mail reader can end a link at a colon or a last hyphen.
    return urlsafe_base64_encode(_signer(user).sign(user.id.hex).encode())


def make_link(user: User) -> str:
    """Never from a request's host name, or whoever asked could have the code sent to a site of their own."""
    return f"{settings.PUBLIC_URL}/reset#{make_code(user)}"


def check_code(code: str, address: str) -> None:
    _signed_for(_claimed_owner(code, address), code)


def confirm_reset(code: str, new_password: str, address: str) -> None:
    """Set the password and revoke every token. The same request again succeeds, and changes nothing."""
    user = _claimed_owner(code, address)
    if user and passwords.was_set_by(user, code):
        try:
            confirm_password(user, new_password, address)
            return
        except Refused as refusal:
            if refusal.code != "bad_credentials":
                raise
    user = _signed_for(user, code)
    password_hash = passwords.hash_if_good(new_password, user, "new_password", code)
    with transaction.atomic():
        user = _signed_for(lock_accounts([user.id]).get(user.id), code)
        user.password = password_hash
        user.save(update_fields=["password"])
        tokens.revoke(user.id, user.tokens.all())


def _claimed_owner(code: str, address: str) -> User | None:
    rates.spend("logins_per_address", address)
    try:
        user_id = UUID(_decoded(code).partition(":")[0])
    except ValueError:
        raise invalid("code", "This is not a reset code; it is the part of the link after the #.") from None
    return User.objects.filter(id=user_id).first()


def _signed_for(user: User | None, code: str) -> User:
    with suppress(BadSignature):
        if user and _signer(user).unsign(_decoded(code), max_age=settings.PASSWORD_RESET_TIMEOUT) == user.id.hex:
            return require_player(user, clock.now())
    raise invalid("code", "This code is wrong, used or expired; ask for a new one.")


def _decoded(code: str) -> str:
    return urlsafe_base64_decode(code).decode()


def _signer(user: User) -> TimestampSigner:
    return TimestampSigner(salt=f"password reset {user.password} {user.email}")
