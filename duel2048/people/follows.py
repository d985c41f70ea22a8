"""Following a player. Two who follow each other are friends."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS
from duel2048.people import blocks, ties
from duel2048.people.models import Block, Follow


@transaction.atomic
def follow(user_id: UUID, other: User) -> None:
    """Safe to repeat. Following someone who has blocked you does nothing, and does not say so."""
    ties.lock(user_id, other)
    if Block.objects.filter(user_id=user_id, other=other).exists():
        raise Refused("forbidden", f"You have blocked {other}. Unblock them first.")
    if not blocks.between(user_id, other.id):
        ties.add(Follow, user_id, other, LIMITS.follows_per_account)


def unfollow(user_id: UUID, other_id: UUID) -> None:
    Follow.objects.filter(user_id=user_id, other_id=other_id).delete()


def made_by(user_id: UUID) -> QuerySet[Follow]:
    return Follow.objects.filter(user_id=user_id).select_related("other")


def made_of(user_id: UUID) -> QuerySet[Follow]:
    return Follow.objects.filter(other_id=user_id).select_related("user")


def friends_among(user_id: UUID, ids: list[UUID]) -> set[UUID]:
    followed = made_by(user_id).filter(other_id__in=ids).values("other_id")
    return set(made_of(user_id).filter(user_id__in=followed).values_list("user_id", flat=True))


def end_blocked(user_id: UUID) -> None:
    """End every follow between the account and those whom a block keeps from it."""
    made_by(user_id).filter(other_id__in=blocks.apart_from(user_id)).delete()
    made_of(user_id).filter(user_id__in=blocks.apart_from(user_id)).delete()
