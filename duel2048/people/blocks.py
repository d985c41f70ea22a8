"""Whom a block keeps apart. It works both ways, whichever of the two made it."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from duel2048.common.database.lookups import keys
from duel2048.people import queries
from duel2048.people.models import Block


def apart_from(user_id: UUID) -> QuerySet[Block, Any]:
    """Their ids, as a query to put inside another."""
    blocked = Block.objects.filter(user_id=user_id).values_list("other_id", flat=True)
    return blocked.union(Block.objects.filter(other_id=user_id).values_list("user_id", flat=True), all=True)


def between(first: UUID, second: UUID) -> bool:
    return bool(pairs_among([first, second]))


def pairs_among(user_ids: Collection[UUID]) -> set[frozenset[UUID]]:
    return set(map(frozenset, queries.blocks_among(keys(user_ids)))) if user_ids else set()


def made_by(user_id: UUID) -> QuerySet[Block]:
    return Block.objects.filter(user_id=user_id).select_related("other")


def count_of(user_id: UUID) -> int:
    """How many players have blocked this one."""
    return Block.objects.filter(other_id=user_id).count()
