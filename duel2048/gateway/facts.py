"""What the database says that some sockets should know. These run on a thread."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, When
from django.db.models.functions import Coalesce

from accounts.models import Token
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.events.event import Event
from duel2048.duels import reading
from duel2048.duels.events import duel_changed
from duel2048.duels.models import Seat
from duel2048.games.events import game_changed
from duel2048.games.state import state_of
from duel2048.gateway.models import OpenSocket

_HOUSE_STILL_SINCE = Case(
    When(house=True, game__status="active", then=Coalesce("game__last_input_at", "game__starts_at"))
)


class SeatFacts(NamedTuple):
    duel: UUID
    version: int
    due_at: datetime | None
    closed_at: datetime | None
    user: UUID
    game: UUID
    seq: int
    size: int
    token: UUID | None
    house_still_since: datetime | None  # while the server plays this seat: its last move, or the start


def lost_access(tokens: Collection[UUID], presences: Collection[int]) -> tuple[set[UUID], set[int]]:
    """The tokens that are revoked or banned, and the sockets that newer ones have evicted."""
    good = Token.objects.filter(id__among=keys(tokens)).exclude(user__banned_until__gt=clock.now())
    present = OpenSocket.objects.filter(id__among=keys(presences))
    # Counting first spares reading thousands of ids back when, as nearly always, all is well.
    return (
        set() if good.count() == len(tokens) else set(tokens) - set(good.values_list("id", flat=True)),
        set() if present.count() == len(presences) else set(presences) - set(present.values_list("id", flat=True)),
    )


def seats_around(users: Collection[UUID], followed: set[UUID], since: datetime) -> list[SeatFacts]:
    """Both seats of each duel that is followed, or that one of the users is in or has left since."""
    theirs = Seat.objects.filter(user__among=keys(users)).values_list("duel_id", flat=True)
    duels = followed | set(theirs.filter(closed_at=None).union(theirs.filter(closed_at__gte=since), all=True))
    if not duels:
        return []
    rows = Seat.objects.filter(duel__among=keys(duels)).values_list(
        *("duel_id", "duel__version", "duel__due_at", "closed_at"),
        *("user_id", "game_id", "game__seq", "duel__size", "token_id", _HOUSE_STILL_SINCE),
    )
    return list(map(SeatFacts._make, rows))


def retell(duel_ids: Collection[UUID]) -> list[Event]:
    """The present state of duels, as events. Reading settles any that is overdue."""
    events: list[Event] = []
    for seated in sorted(reading.read_many(list(duel_ids)), key=lambda seated: seated.duel.created_at):
        for seat in seated.seats:
            if seat.game.seq or seated.duel.over:
                events += game_changed(state_of(seat.game))
        events += duel_changed(seated)
    return events
