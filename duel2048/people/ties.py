"""Follows and blocks. Two who follow each other are friends, and a block works both ways, whoever made it."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.locking import lock_accounts, require_player
from accounts.models import User
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import LIMITS
from duel2048.people import queries
from duel2048.people.models import Block, Follow


@transaction.atomic
def follow(user_id: UUID, other: User) -> None:
    """Safe to repeat. Following someone who has blocked you does nothing, and does not say so."""
    lock_both(user_id, other)
    if Block.objects.filter(user_id=user_id, other=other).exists():
        raise Refused("forbidden", f"You have blocked {other}. Unblock them first.")
    if not blocked_between(user_id, other.id):
        add(Follow, user_id, other, LIMITS.follows_per_account)


def unfollow(user_id: UUID, other_id: UUID) -> None:
    Follow.objects.filter(user_id=user_id, other_id=other_id).delete()


def follows_by(user_id: UUID) -> QuerySet[Follow]:
    return Follow.objects.filter(user_id=user_id).select_related("other")


def follows_of(user_id: UUID) -> QuerySet[Follow]:
    return Follow.objects.filter(other_id=user_id).select_related("user")


def friends_among(user_id: UUID, ids: list[UUID]) -> set[UUID]:
    followed = follows_by(user_id).filter(other_id__in=ids).values("other_id")
    return set(follows_of(user_id).filter(user_id__in=followed).values_list("user_id", flat=True))


def end_blocked_follows(user_id: UUID) -> None:
    """End every follow between the account and those whom a block keeps from it."""
    follows_by(user_id).filter(other_id__in=apart_from(user_id)).delete()
    follows_of(user_id).filter(user_id__in=apart_from(user_id)).delete()


def apart_from(user_id: UUID) -> QuerySet[Block, Any]:
    """The ids of those whom a block keeps from this player, as a query to put inside another."""
    blocked = Block.objects.filter(user_id=user_id).values_list("other_id", flat=True)
    return blocked.union(Block.objects.filter(other_id=user_id).values_list("user_id", flat=True), all=True)


def blocked_between(first: UUID, second: UUID) -> bool:
    return bool(blocked_pairs_among([first, second]))


def blocked_pairs_among(user_ids: Collection[UUID]) -> set[frozenset[UUID]]:
    return set(map(frozenset, queries.blocks_among(keys(user_ids)))) if user_ids else set()


def blocks_by(user_id: UUID) -> QuerySet[Block]:
    return Block.objects.filter(user_id=user_id).select_related("other")


def count_blockers(user_id: UUID) -> int:
    """How many players have blocked this one."""
    return Block.objects.filter(other_id=user_id).count()


def lock_both(user_id: UUID, other: User) -> None:
    if other.id == user_id or other.house:
        raise invalid("username", "Name another player: not yourself, and not the house.")
    users = lock_accounts([user_id, other.id])
    require_player(users.get(user_id), clock.now())
    if other.id not in users or users[other.id].deleted:
        raise Refused("not_found", "There is no such player.")


def add(kind: type[Follow | Block], user_id: UUID, other: User, most: int) -> None:
    """The caller holds both locks."""
    own = kind.objects.filter(user_id=user_id)
    if own.filter(other=other).exists():
        return
    if own.count() >= most:
        raise Refused("limit_reached", f"An account may {kind.__name__.lower()} {most} players.")
    kind.objects.create(user_id=user_id, other=other, created_at=clock.now())
