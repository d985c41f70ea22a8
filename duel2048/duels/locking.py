"""Taking a duel's locks. Whoever does so first catches an automatic seat up and enforces the deadlines, so no
rule sees a duel that is behind its clock.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.duels import finishing, kinds, queries, store
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel, assemble, no_such_duel


@contextmanager
def locked(duel_id: UUID, *, asked_at: datetime | None = None) -> Iterator[SeatedDuel]:
    """A transaction that holds the accounts, the duel and its games.

    With `asked_at`, a waiting duel's deadline that has passed since then is left for the next to enforce.
    """
    players = _prepare([duel_id])
    with transaction.atomic():
        found = _lock_and_settle(players, [duel_id], asked_at)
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
    return assemble(queries.lock_seats(keys(duel_ids)), clock.database_now()) if duel_ids else {}


def _prepare(duel_ids: Sequence[UUID]) -> list[UUID]:
    """Let automatic seats think before anything is locked. Gives the accounts to lock, which are never theirs."""
    seats = queries.who_sits_at(keys(duel_ids))
    for name in {name for _, automatic, closed_at, name in seats if automatic and not closed_at}:
        kinds.named(name).think(duel_ids)
    return [user_id for user_id, automatic, _, _ in seats if not automatic]


def _lock_and_settle(
    players: list[UUID], duel_ids: Sequence[UUID], asked_at: datetime | None = None
) -> dict[UUID, SeatedDuel]:
    lock_accounts(players)
    duels, endings = lock_duels(duel_ids), []
    for seated in duels.values():
        moved = seated.kind.catch_up(seated)
        if not (moved or seated.overdue) or _was_still_waiting(seated.duel, asked_at):
            continue
        if ending := finishing.decide(seated):
            endings.append(ending)
        elif seated.duel.status == Duel.Status.WAITING:
            _lapse_readiness(seated)
    finishing.finish(*endings)
    return duels


def _was_still_waiting(duel: Duel, moment: datetime | None) -> bool:
    return bool(duel.status == Duel.Status.WAITING and moment and duel.due_at and moment < duel.due_at)


def _lapse_readiness(seated: SeatedDuel) -> None:
    for seat in seated.seats:
        if seat.ready_until and seat.ready_until <= seated.now:
            seat.ready_until = None
    store.save(seated)
