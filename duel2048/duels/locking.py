"""Taking a duel's locks. Whoever does so first catches the house up and enforces the deadlines, so no rule sees
a duel that is behind its clock.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.locking import lock_accounts
from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.duels import finishing, house, store
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SEATED_WITH, SeatedDuel, assemble, no_such_duel


@contextmanager
def locked(duel_id: UUID) -> Iterator[SeatedDuel]:
    """A transaction that holds the accounts, the duel and its games."""
    players = _prepare([duel_id])
    with transaction.atomic():
        found = _lock_and_settle(players, [duel_id])
        if not found:
            raise no_such_duel()
        yield found[duel_id]


def settle(*duel_ids: UUID) -> dict[UUID, SeatedDuel]:
    """End those that are overdue, in one transaction. Safe to repeat, and to call early."""
    players = _prepare(duel_ids)
    with transaction.atomic():
        return _lock_and_settle(players, duel_ids)


def lock_duels(duel_ids: Sequence[UUID]) -> dict[UUID, SeatedDuel]:
    """The steps of the lock order that follow the accounts."""
    return assemble(_lock_seats(keys(duel_ids)), clock.database_now()) if duel_ids else {}


@queries.objects(*SEATED_WITH)
def _lock_seats(duel_ids: Keys) -> QuerySet[Seat]:
    seats = Seat.objects.filter(duel__among=duel_ids).order_by("duel_id", "game_id")
    return seats.select_for_update(of=("self", "duel", "game"), no_key=True)


@queries.values("user_id", "house", "closed_at")
def _who_sits_at(duel_ids: Keys) -> QuerySet[Seat]:
    return Seat.objects.filter(duel__among=duel_ids)


def _prepare(duel_ids: Sequence[UUID]) -> list[UUID]:
    """Let the house do its thinking before anything is locked. Gives the accounts to lock: never the house's."""
    seats = _who_sits_at(keys(duel_ids))
    if any(is_house and not closed_at for _, is_house, closed_at in seats):
        house.play_on(house.open_seats().filter(duel_id__in=duel_ids))
    return [user_id for user_id, is_house, _ in seats if not is_house]


def _lock_and_settle(players: list[UUID], duel_ids: Sequence[UUID]) -> dict[UUID, SeatedDuel]:
    lock_accounts(players)
    duels, endings = lock_duels(duel_ids), []
    for seated in duels.values():
        moved = seated.duel.against_house and house.catch_up(seated.seats[1], seated.now)
        if not (moved or seated.overdue):
            continue
        if ending := finishing.decide(seated):
            endings.append(ending)
        elif seated.duel.status == Duel.Status.WAITING:
            _lapse_readiness(seated)
    finishing.finish(*endings)
    return duels


def _lapse_readiness(seated: SeatedDuel) -> None:
    for seat in seated.seats:
        if seat.ready_until and seat.ready_until <= seated.now:
            seat.ready_until = None
    store.save(seated)
