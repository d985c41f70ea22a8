"""The queries on the way from `PUT /queue` to a duel, which are built once."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys
from duel2048.duels.models import Duel, Seat
from duel2048.lobby.kinds import QUICK
from duel2048.lobby.models import Ticket
from duel2048.people import ties

LEAVES_BEFORE_A_WAIT = 3


@queries.objects()
def tickets_of(user_ids: Keys) -> QuerySet[Ticket]:
    return Ticket.objects.filter(user__among=user_ids)


@queries.column(queries.COUNT)
def count_beside(user_id: UUID, mode: str, arena_id: UUID | None, bot: bool, now: datetime) -> QuerySet[Ticket]:
    # A ticket has a mode or an arena, never both.
    return _in_queue(mode, bot, now).filter(Q(arena_id=None) | Q(arena_id=arena_id)).exclude(pk=user_id)


@queries.column("other_id")
def kept_from(user_id: UUID, since: datetime) -> QuerySet[Any]:
    """Those whom a block keeps from this player, and both players of their lately aborted quick duels."""
    aborted = _lately_closed(user_id, since, QUICK.name).filter(duel__status=Duel.Status.ABORTED)
    parted = aborted.values_list("duel__seats__user_id", flat=True)
    return ties.apart_from(user_id).union(parted, all=True)


@queries.objects()
def own_and_candidates(
    user_id: UUID, mode: str, bot: bool, rating: int, avoided: Keys, now: datetime
) -> QuerySet[Ticket]:
    """The candidates are the nearest rating on each side and the longest wait: index probes, however long the queue."""
    others = _in_queue(mode, bot, now).filter(arena_id=None).exclude(user__among=avoided).values("pk")
    above = others.filter(rating__gte=rating).order_by("rating", "queued_at")
    below = others.filter(rating__lt=rating).order_by("-rating", "-queued_at")
    longest = others.order_by("queued_at")
    chosen = Q(pk=user_id) | Q(pk=above[:1]) | Q(pk=below[:1]) | Q(pk=longest[:1])
    return Ticket.objects.filter(chosen).order_by("-rating")


@queries.column("closed_at")
def last_leaves(user_id: UUID, since: datetime, kind: str) -> QuerySet[Seat]:
    """In quick match, keeping a duel from being played is as bad as aborting it. An arena has walkovers for that."""
    left = Q(aborted=True) | Q(part=Seat.Part.FAILED, duel__kind=QUICK.name)
    return _lately_closed(user_id, since, kind).filter(left).order_by("-closed_at")[:LEAVES_BEFORE_A_WAIT]


def _in_queue(mode: str, bot: bool, now: datetime) -> QuerySet[Ticket]:
    return Ticket.objects.filter(mode=mode, bot=bot, expires_at__gt=now)


def _lately_closed(user_id: UUID, since: datetime, kind: str) -> QuerySet[Seat]:
    return Seat.objects.filter(user_id=user_id, closed_at__gt=since, duel__kind=kind)
