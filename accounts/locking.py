"""The first step of the lock order: accounts by id, then the duel, then its games."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db import connection

from accounts import queries
from accounts.models import User
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.errors import Refused


def lock_accounts(ids: Iterable[UUID]) -> dict[UUID, User]:
    """Lock and read accounts, in a transaction. Rows that only point at them can still be added."""
    return {user.id: user for user in queries.lock_accounts(keys(ids))}


def lock_free_accounts(ids: Iterable[UUID]) -> set[UUID]:
    """Lock those that nobody else holds, and give their ids. On SQLite a transaction holds them all."""
    return set(ids if connection.vendor == "sqlite" else queries.lock_free_accounts(keys(ids)))


def lock_player(user_id: UUID) -> tuple[User, datetime]:
    """Lock an account that may play. Gives it with the database's clock, which is read once the lock is held."""
    account = lock_accounts([user_id]).get(user_id)
    now = clock.database_now()
    return require_player(account, now), now


def can_play(user: User | None, now: datetime) -> bool:
    return user is not None and not user.deleted and not user.is_banned(now)


def require_player(user: User | None, now: datetime) -> User:
    """A ban or a deletion can land between the check of a token and the lock on its account."""
    if user is None or user.deleted:
        raise Refused("unauthenticated", "The account has been deleted.")
    if user.is_banned(now):
        raise banned(user)
    return user


def banned(user: User, /, **extras: object) -> Refused:
    until = clock.stamp(user.banned_until) if user.banned_until and not user.banned_for_good else None
    detail = f"This account is banned {f'until {until}' if until else 'for good'}."
    return Refused("banned", detail, until=until, message=ban_in_words(user), **extras)


def ban_in_words(user: User) -> str:
    """What the moderator wrote for the player, or else the ban in general words."""
    end = None if user.banned_for_good else user.banned_until
    length = f"until {end.day} {end:%B %Y, %H:%M} UTC" if end else "for good"
    return user.ban_message or f"A moderator has banned this account {length}, for breaking the rules."
