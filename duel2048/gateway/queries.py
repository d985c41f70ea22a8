"""The queries that run for every socket: as it opens, and each time that it is reconciled. They run on a thread."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import BooleanField, Count, ExpressionWrapper, F, Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import Token, User
from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.duels.models import Seat
from duel2048.duels.reading import SCHEDULE_GOES_FIRST
from duel2048.gateway.models import OpenSocket

WORKER_GOES_FIRST = timedelta(seconds=0.5)


class SeatFacts(NamedTuple):
    duel: UUID
    version: int
    closed_at: datetime | None
    user: UUID
    game: UUID
    seq: int
    late: bool | None  # the worker should by now have settled the duel, or moved for this seat


def lost_access(tokens: Collection[UUID], presences: Collection[int]) -> tuple[set[UUID], set[int]]:
    """The tokens that are revoked or banned, and the sockets that newer ones have evicted."""
    token_ids, socket_ids, now = keys(tokens), keys(presences), clock.now()
    # Counting first spares reading thousands of ids back when, as nearly always, all is well.
    return (
        set() if _count_good(token_ids, now) == [len(tokens)] else set(tokens) - set(_list_good(token_ids, now)),
        set() if _count_open(socket_ids) == [len(presences)] else set(presences) - set(_list_open(socket_ids)),
    )


def staff() -> set[UUID]:
    return set(User.objects.filter(is_staff=True).values_list("id", flat=True))


def _good(ids: Keys, now: datetime) -> QuerySet[Token]:
    return Token.objects.filter(Q(user__banned_until=None) | Q(user__banned_until__lte=now), id__among=ids)


def _open(ids: Keys) -> QuerySet[OpenSocket]:
    return OpenSocket.objects.filter(id__among=ids)


_count_good, _list_good = queries.column(queries.COUNT)(_good), queries.column("id")(_good)
_count_open, _list_open = queries.column(queries.COUNT)(_open), queries.column("id")(_open)


def seats_around(users: Collection[UUID], followed: Collection[UUID], since: datetime) -> list[SeatFacts]:
    """Both seats of each duel that is followed, or that one of the users is in or has left since."""
    duels, now = [*followed, *_duels_since(keys(users), since)], clock.now()
    rows = _seats_at(keys(duels), now - WORKER_GOES_FIRST, now - SCHEDULE_GOES_FIRST) if duels else []
    return list(map(SeatFacts._make, rows))


@queries.column("duel_id")
def _duels_since(users: Keys, since: datetime) -> QuerySet[Seat]:
    theirs = Seat.objects.filter(user__among=users)
    return theirs.filter(closed_at=None).union(theirs.filter(closed_at__gte=since), all=True)


@queries.values(
    *("duel_id", "duel__version", "closed_at", "user_id", "game_id", "game__seq"),
    ExpressionWrapper(F("late"), BooleanField()),
)
def _seats_at(duels: Keys, due_by: datetime, moved_by: datetime) -> QuerySet[Seat]:
    late = Q(duel__due_at__lte=due_by) | Q(automatic=True, game__status="active", still_since__lte=moved_by)
    seats = Seat.objects.filter(duel__among=duels)
    return seats.alias(still_since=Coalesce("game__last_input_at", "game__starts_at")).alias(late=late)


@queries.values("address", Count("id"))
def count_sockets_at(addresses: Keys, now: datetime) -> QuerySet[OpenSocket, Any]:
    return OpenSocket.objects.filter(address__among=addresses, process__alive_until__gt=now).values("address")


@queries.objects()
def sockets_of(accounts: Keys, now: datetime) -> QuerySet[OpenSocket]:
    return OpenSocket.objects.filter(user_id__among=accounts, process__alive_until__gt=now).order_by("id")
