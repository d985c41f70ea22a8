"""Seating two players at a new duel. Callers hold both accounts' locks."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.common.database.rows import insert_all
from duel2048.common.database.turns import take_turn
from duel2048.common.errors import Refused
from duel2048.common.events.publishing import publish_events
from duel2048.common.limits import LIMITS
from duel2048.duels import house
from duel2048.duels.events import duel_changed
from duel2048.duels.models import Duel, Seat, Standing
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.terms import Terms
from duel2048.engine.modes import CLASSIC
from duel2048.games import store as games
from duel2048.games.models import Game

RATED_DUELS_PER_PAIR_A_DAY = 10


class Entrant(NamedTuple):
    user: User
    token_id: UUID | None  # as in `Seat`
    ghost_of: Game | None = None
    standing: Standing | None = None  # in the arena that pairs them


def create(
    pairs: Sequence[tuple[Entrant, Entrant]],
    kind: str,
    terms: Terms,
    now: datetime,
    ready_seconds: int,
    previous: SeatedDuel | None = None,
) -> list[SeatedDuel]:
    """A duel for each pair, in three statements however many there are."""
    duels = [_build(first, second, kind, terms, now, ready_seconds, previous) for first, second in pairs]
    insert_all([seated.duel for seated in duels])
    insert_all([seat.game for seated in duels for seat in seated.seats])
    insert_all([seat for seated in duels for seat in seated.seats])
    if kind in Duel.AGAINST_HOUSE:
        _require_room()
    publish_events([event for seated in duels for event in duel_changed(seated)])
    return duels


def busy_among(*user_ids: UUID) -> set[UUID]:
    """Those who are in an unfinished duel."""
    return set(_seated_among(keys(user_ids)))


@queries.column("user_id")
def _seated_among(user_ids: Keys) -> QuerySet[Seat]:
    return Seat.objects.filter(user__among=user_ids, closed_at=None)


def _build(
    first: Entrant,
    second: Entrant,
    kind: str,
    terms: Terms,
    now: datetime,
    ready_seconds: int,
    previous: SeatedDuel | None,
) -> SeatedDuel:
    ready_by = clock.deadline(now, ready_seconds)
    duel = Duel(
        kind=kind,
        arena_id=first.standing.arena_id if first.standing else None,
        rated=kind == Duel.Kind.QUICK and terms.mode == CLASSIC and _can_be_rated(first.user, second.user, now),
        created_at=now,
        ready_by=ready_by,
        due_at=ready_by,
        previous_id=previous.duel.id if previous else None,
        **terms.columns(),
    )
    seed = bytes(second.ghost_of.seed) if second.ghost_of else games.new_seed()

    def new_seat(side: int, entrant: Entrant) -> Seat:
        user = entrant.user
        game = games.new_row(user, seed, now, duel.id, terms.rules)
        seat = Seat(duel=duel, side=side, user=user, game=game, token_id=entrant.token_id, created_at=now)
        seat.series_wins = previous.seat_of(user.id).series_wins if previous else 0
        seat.standing = entrant.standing
        if user.house:
            seat.house, seat.ghost_of, seat.ready_until = True, entrant.ghost_of, ready_by
        return seat

    return SeatedDuel(duel, (new_seat(0, first), new_seat(1, second)), now)


def _require_room() -> None:
    """The new seat is counted too. Its turn is the last lock in the order."""
    take_turn("house seats")
    if house.open_seats().count() > LIMITS.house_duels:
        raise Refused("limit_reached", f"The house is playing {LIMITS.house_duels} duels; try again in a moment.")


def _can_be_rated(first: User, second: User, now: datetime) -> bool:
    if first.guest or second.guest or first.bot != second.bot:
        return False
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    return len(_rated_duels_between(first.id, second.id, midnight)) < RATED_DUELS_PER_PAIR_A_DAY


@queries.column("duel_id")
def _rated_duels_between(first_id: UUID, second_id: UUID, since: datetime) -> QuerySet[Seat]:
    return Seat.objects.filter(
        user_id=first_id,
        closed_at__gte=since,
        duel__rated=True,
        duel__status=Duel.Status.FINISHED,
        duel__seats__user_id=second_id,
    )
