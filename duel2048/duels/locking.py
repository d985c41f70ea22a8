"""Taking a duel's locks. Whoever does so first finds its deadlines enforced, so no rule sees an overdue duel."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts
from duel2048.common import clock
from duel2048.duels import finishing, store
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel, assemble, no_such_duel, seats_of
from duel2048.engine.duel import Verdict


@contextmanager
def locked(duel_id: UUID) -> Iterator[SeatedDuel]:
    """A transaction that holds the accounts, the duel and its games."""
    with transaction.atomic():
        lock_accounts(Seat.objects.filter(duel_id=duel_id).values_list("user_id", flat=True))
        seated = lock_duel(duel_id)
        if seated.overdue:
            _enforce_deadlines(seated)
        yield seated


def lock_duel(duel_id: UUID) -> SeatedDuel:
    """The steps of the lock order that follow the accounts."""
    rows = seats_of([duel_id]).order_by("game_id").select_for_update(of=("self", "duel", "game"), no_key=True)
    seats = list(rows)
    if not seats:
        raise no_such_duel()
    return assemble(seats, clock.database_now())[duel_id]


def settle(duel_id: UUID) -> SeatedDuel:
    """End the duel if it is overdue. Safe to repeat, and to call early."""
    with locked(duel_id) as seated:
        return seated


def _enforce_deadlines(seated: SeatedDuel) -> None:
    if seated.duel.status == Duel.Status.ACTIVE:
        finishing.finish_if_decided(seated)
    elif seated.duel.ready_by <= seated.now:
        finishing.finish(seated, Verdict("no_show", None))
    else:
        for seat in seated.seats:
            if seat.ready_until and seat.ready_until <= seated.now:
                seat.ready_until = None
        store.save(seated)
