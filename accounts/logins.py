"""Checking passwords. Every check spends the rates that slow guessing."""

from django.contrib.auth.hashers import make_password, verify_password
from django.db import transaction

from accounts import tokens
from accounts.locking import lock_accounts, require_player
from accounts.models import User, fold
from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.errors import Refused
from duel2048.common.limits import rates

_find = queries.objects()(User.objects.with_folded_name)


def check_credentials(username: str, password: str, address: str) -> User:
    """The account with this name and password, or `bad_credentials`, `banned` or `rate_limited`.

    Call it outside any transaction. `address` is as `rates.network_of` gives it.
    """
    user = next(iter(_find(fold(username))), None)
    # Counted by the stored hash too, so that whoever resets a forgotten password can log in at once.
    stored = user.password if user else ""
    right, outdated = _guess(password, stored, f"{fold(username)} {stored}", address)
    if user is None or not right:
        raise Refused("bad_credentials")
    if outdated:
        _rehash(user, password)
    return require_player(user, clock.now())


def log_in(username: str, password: str, address: str) -> tuple[User, str]:
    """The account and a new token for it."""
    checked = check_credentials(username, password, address)
    with transaction.atomic():
        user = lock_accounts([checked.id]).get(checked.id)
        if user is None or user.password != checked.password:  # changed while it was being checked
            raise Refused("bad_credentials")
        return user, tokens.issue_for_login(require_player(user, clock.now()))


def confirm_password(user: User, password: str, address: str) -> None:
    """For a change to an account, which a token alone is not enough for."""
    if user.guest:
        raise Refused("forbidden", "A guest has no password or email; register first.")
    # Counted apart from logins, so that a stranger's guesses cannot stop the owner changing the password.
    right, _ = _guess(password, user.password, f"{user.id} confirms", address)
    if not right:
        raise Refused("bad_credentials", "The password is wrong.")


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
