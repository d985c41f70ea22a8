"""What needs the password: logging in, and changing it or the email. Each check spends the rates against guessing."""

from django.contrib.auth.hashers import make_password, verify_password
from django.db import transaction

from accounts import passwords, tokens
from accounts.locking import banned, lock_accounts
from accounts.models import Token, User, fold
from accounts.shapes import show_user
from duel2048.common import clock
from duel2048.common.errors import Refused
from duel2048.common.limits import rates


def check_credentials(username: str, password: str, address: str) -> User:
    """The account with this name and password, or `bad_credentials` or `rate_limited`. It may be banned.

    Call it outside any transaction. `address` is as `rates.network_of` gives it.
    """
    user = User.objects.named(username).first()
    # Counted by the stored hash too, so that whoever resets a forgotten password can log in at once.
    stored = user.password if user else ""
    right, outdated = _guess(password, stored, f"{fold(username)} {stored}", address)
    if user is None or not right:
        raise Refused("bad_credentials")
    if outdated:
        _rehash(user, password)
    return user


def log_in(username: str, password: str, address: str) -> tuple[User, str]:
    """The account and a new token for it. A banned one is refused, but with a token for what it may still do."""
    checked = check_credentials(username, password, address)
    with transaction.atomic():
        user = lock_accounts([checked.id]).get(checked.id)
        if user is None or user.password != checked.password:  # changed while it was being checked
            raise Refused("bad_credentials")
        token = tokens.issue_for_login(user)
    if user.is_banned(clock.now()):
        raise banned(user, token=token, user=show_user(user))
    return user, token


def confirm_password(user: User, password: str, address: str) -> None:
    """For a change to an account, which a token alone is not enough for."""
    if user.guest:
        raise Refused("forbidden", "A guest has no password or email; register first.")
    if not user.has_usable_password():
        raise Refused("forbidden", "This account signs in through a provider, and has no password or email.")
    # Counted apart from logins, so that a stranger's guesses cannot stop the owner changing the password.
    right, _ = _guess(password, user.password, f"{user.id} confirms", address)
    if not right:
        raise Refused("bad_credentials", "The password is wrong.")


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


def _guess(password: str, stored: str, subject: str, address: str) -> tuple[bool, bool]:
    rates.spend("logins_per_address", address)
    # The narrower count comes first, so a stranger who has used it up takes no more of the account's.
    here = f"{subject} {address}"
    rates.spend("failed_logins_per_account_and_address", here)
    try:
        rates.spend("failed_logins_per_account", subject)
    except Refused:
        rates.refund("failed_logins_per_account_and_address", here)
        raise
    # Where nothing usable is stored, Django hashes all the same, so an unknown name takes as long.
    right, outdated = verify_password(password, stored)
    if right:
        rates.refund("failed_logins_per_account_and_address", here)
        rates.refund("failed_logins_per_account", subject)
    return right, outdated


def _rehash(user: User, password: str) -> None:
    fresh = make_password(password)
    if User.objects.filter(id=user.id, password=user.password).update(password=fresh):
        user.password = fresh
