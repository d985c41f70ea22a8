"""Changing an account's password or email. Both need the present password."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts import passwords, tokens
from accounts.logins import confirm_password
from accounts.models import Token, User
from duel2048.common.errors import Refused


def change_email(caller: Token, email: str, password: str, address: str) -> User:
    """An empty `email` removes it. Reset links sent to the old address stop working."""
    confirm_password(caller.user, password, address)
    # A link signs the stored hash, so a new salt keeps it dead even if the old address comes back.
    password_hash = make_password(password)
    with transaction.atomic():
        user = lock_confirmed(caller)
        if user.email != email:
            user.email, user.password = email, password_hash
            user.save(update_fields=["email", "password"])
    return user


def change_password(caller: Token, old_password: str, new_password: str, address: str) -> None:
    """Every token but the caller's is revoked, named ones included."""
    try:
        confirm_password(caller.user, old_password, address)
    except Refused as refusal:
        if refusal.code != "bad_credentials" or not passwords.was_set_by(caller.user, caller.id.hex):
            raise
        confirm_password(caller.user, new_password, address)  # the same request again, since its reply was lost
    password_hash = passwords.hash_if_good(new_password, caller.user, "new_password", caller.id.hex)
    with transaction.atomic():
        user = lock_confirmed(caller)
        user.password = password_hash
        user.save(update_fields=["password"])
        tokens.revoke(user.id, user.tokens.exclude(id=caller.id))
        user.grants.all().delete()


def lock_confirmed(caller: Token, *, even_if_banned: bool = False) -> User:
    """Lock the caller's account, if its password is still the one that was confirmed."""
    user = tokens.lock_holder(caller, even_if_banned=even_if_banned)
    if user.password != caller.user.password:
        raise Refused("bad_credentials", "The password has just been changed.")
    return user
