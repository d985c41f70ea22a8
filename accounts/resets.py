"""Resetting a forgotten password by mail."""

from functools import partial

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction

from accounts import mail, passwords, reset_codes, tokens
from accounts.locking import lock_accounts, require_player
from accounts.models import User
from duel2048.common import clock
from duel2048.common.errors import invalid
from duel2048.common.limits import rates

ACCOUNTS_IN_A_MAIL = 50

_LETTER = """\
Someone asked to reset your password at {site}.

{links}

A link works once, for {minutes} minutes. Using it signs the account out
everywhere and revokes its named tokens and apps.

If you did not ask for this, do nothing: your password stays as it is.
"""


def request_reset(email: str, address: str) -> None:
    """Does the same work whether or not the address is known: all that differs is left to the mail thread."""
    rates.spend("password_resets_per_address", address)
    rates.spend("password_resets_per_email", email.lower())
    users = list(User.objects.with_email(email).order_by("created_at")[:ACCOUNTS_IN_A_MAIL])
    mail.send_later(partial(_letter, users))


def check_code(code: str, address: str) -> User:
    """Whose password the code would set. It is not used up."""
    rates.spend("logins_per_address", address)
    if (user_id := reset_codes.owner_of(code)) is None:
        raise invalid("code", "This is not a reset code; it is the part of the link after the #.")
    return _signed_for(User.objects.filter(id=user_id).first(), code)


def confirm_reset(code: str, new_password: str, address: str) -> None:
    """Set the password and revoke every token. A code signs the old password's hash, so it works once."""
    user = check_code(code, address)
    password_hash = passwords.hash_if_good(new_password, user, "new_password")
    with transaction.atomic():
        user = _signed_for(lock_accounts([user.id]).get(user.id), code)
        user.password = password_hash
        user.save(update_fields=["password"])
        tokens.revoke(user.id, user.tokens.all())


def _letter(users: list[User]) -> EmailMessage | None:
    if not users:
        return None
    links = "\n\n".join(
        f"To choose a new password for {user.username}, open:\n{settings.PUBLIC_URL}/reset#{reset_codes.make(user)}"
        for user in users
    )
    body = _LETTER.format(site=settings.PUBLIC_URL, links=links, minutes=settings.PASSWORD_RESET_TIMEOUT // 60)
    # To the address as it is stored, never as it was typed.
    return EmailMessage("Reset your duel2048 password", body, to=[users[0].email])


def _signed_for(user: User | None, code: str) -> User:
    if user is None or not reset_codes.is_good(code, user):
        raise invalid("code", "This code is wrong, used or expired; ask for a new one.")
    return require_player(user, clock.now())
