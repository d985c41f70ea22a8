"""Taking a duel's locks. Whoever does so first finds its deadlines enforced, so no rule sees an overdue duel."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts
from duel2048.common import clock
from duel2048.duels import finishing, store
from duel2048.duels.models import Seat
from duel2048.duels.seated import SeatedDuel, assemble, no_such_duel, seats_of


@contextmanager
def locked(duel_id: UUID) -> Iterator[SeatedDuel]:
    """A transaction that holds the accounts, the duel and its games."""
    with transaction.atomic():
        found = _lock_and_settle([duel_id])
        if not found:
            raise no_such_duel()
        yield found[duel_id]


@transaction.atomic
def settle(*duel_ids: UUID) -> dict[UUID, SeatedDuel]:
    """End those that are overdue, in one transaction. Safe to repeat, and to call early."""
    return _lock_and_settle(duel_ids)


def lock_duels(duel_ids: Sequence[UUID]) -> dict[UUID, SeatedDuel]:
    """The steps of the lock order that follow the accounts."""
    rows = seats_of(duel_ids).order_by("duel_id", "game_id")
    seats = list(rows.select_for_update(of=("self", "duel", "game"), no_key=True))
    return assemble(seats, clock.database_now())


def _lock_and_settle(duel_ids: Sequence[UUID]) -> dict[UUID, SeatedDuel]:
    lock_accounts(Seat.objects.filter(duel_id__in=duel_ids).values_list("user_id", flat=True))
    duels, endings = lock_duels(duel_ids), []
    for seated in duels.values():
        if not seated.overdue:
            continue
        if ending := finishing.decide(seated):
            endings.append(ending)
        else:
            _lapse_readiness(seated)
    finishing.finish(*endings)
    return duels


def _lapse_readiness(seated: SeatedDuel) -> None:
    for seat in seated.seats:
        if seat.ready_until and seat.ready_until <= seated.now:
            seat.ready_until = None
    store.save(seated)
