"""Seating two players at a new duel. Callers hold both accounts' locks."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from accounts.models import User
from duel2048.common import clock, days
from duel2048.common.database.lookups import keys
from duel2048.common.database.rows import insert_all
from duel2048.common.events.publishing import publish_events
from duel2048.duels import queries
from duel2048.duels.events import duel_changed
from duel2048.duels.kinds import Kind
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel, add_details
from duel2048.duels.terms import Terms
from duel2048.engine.modes import CLASSIC
from duel2048.games import store as games
from duel2048.games.models import Game

RATED_DUELS_PER_PAIR_A_DAY = 10


class Entrant(NamedTuple):
    """The fields are those of `Seat`."""

    user: User
    automatic: bool = False
    recording: Game | None = None
    entry_id: int | None = None


def create(
    pairs: Sequence[tuple[Entrant, Entrant]],
    kind: Kind[Any],
    terms: Terms,
    now: datetime,
    ready_seconds: int,
    previous: SeatedDuel | None,
    contest_id: UUID | None,
) -> list[SeatedDuel]:
    """A duel for each pair, in three statements however many there are."""
    duels = [_build(first, second, kind, terms, now, ready_seconds, previous) for first, second in pairs]
    for seated in duels:
        seated.duel.contest_id = contest_id
    insert_all([seated.duel for seated in duels])
    insert_all([seat.game for seated in duels for seat in seated.seats])
    insert_all([seat for seated in duels for seat in seated.seats])
    add_details(duels)
    kind.created(duels)
    publish_events([event for seated in duels for event in duel_changed(seated)])
    return duels


def busy_among(*user_ids: UUID) -> set[UUID]:
    """Those who are in an unfinished duel."""
    return set(queries.seated_among(keys(user_ids)))


def _build(
    first: Entrant,
    second: Entrant,
    kind: Kind[Any],
    terms: Terms,
    now: datetime,
    ready_seconds: int,
    previous: SeatedDuel | None,
) -> SeatedDuel:
    ready_by = clock.deadline(now, ready_seconds)
    duel = Duel(
        kind=kind.name,
        rated=kind.rated and terms.mode == CLASSIC and _can_be_rated(first.user, second.user, now),
        created_at=now,
        ready_by=ready_by,
        due_at=ready_by,
        previous_id=previous.duel.id if previous else None,
        **terms.columns(),
    )
    seed = bytes(second.recording.seed) if second.recording else games.new_seed()

    def new_seat(side: int, entrant: Entrant) -> Seat:
        user = entrant.user
        game = games.new_row(user, seed, now, duel.id, terms.rules)
        seat = Seat(duel=duel, side=side, user=user, game=game, entry_id=entrant.entry_id, created_at=now)
        seat.series_wins = previous.seat_of(user.id).series_wins if previous else 0
        if entrant.automatic:
            seat.automatic, seat.recording, seat.ready_until = True, entrant.recording, ready_by
        return seat

    return SeatedDuel(duel, (new_seat(0, first), new_seat(1, second)), now)


def _can_be_rated(first: User, second: User, now: datetime) -> bool:
    if first.guest or second.guest or first.bot != second.bot:
        return False
    midnight = days.start_of(days.day_of(now))
    return len(queries.rated_duels_between(first.id, second.id, midnight)) < RATED_DUELS_PER_PAIR_A_DAY
