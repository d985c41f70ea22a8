"""Finding duels. A read that finds one overdue settles it, so results never depend on the worker."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.duels import kinds, queries
from duel2048.duels.locking import settle
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel, assemble, no_such_duel

# A read leaves an automatic seat's move to the schedule until it is this late.
SCHEDULE_GOES_FIRST = timedelta(seconds=1.5)


def read_many(duel_ids: Sequence[UUID]) -> list[SeatedDuel]:
    """Those that exist, in the order asked for."""
    found = _read_as_stored(duel_ids)
    if overdue := [duel_id for duel_id, seated in found.items() if _is_behind(seated)]:
        found |= settle(*overdue)
    return [found[duel_id] for duel_id in duel_ids if duel_id in found]


def _read_as_stored(duel_ids: Sequence[UUID]) -> dict[UUID, SeatedDuel]:
    return assemble(queries.seats_at(keys(duel_ids)), clock.now()) if duel_ids else {}


def _is_behind(seated: SeatedDuel) -> bool:
    return seated.overdue or seated.kind.has_move_due(seated, seated.now - SCHEDULE_GOES_FIRST)


def read(duel_id: UUID) -> SeatedDuel:
    for seated in read_many([duel_id]):
        return seated
    raise no_such_duel()


def live(mode: str | None) -> QuerySet[Duel]:
    """Those of one mode, or with None of them all."""
    public = [kind.name for kind in kinds.registered() if kind.public]
    duels = Duel.objects.filter(status=Duel.Status.ACTIVE, kind__in=public, ends_at__gt=clock.now())
    return duels.filter(mode=mode) if mode else duels


def seats_taken_by(user_id: UUID, *, mode: str | None = None, size: int | None = None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user_id=user_id)
    seats = seats.filter(duel__mode=mode) if mode else seats
    return seats.filter(duel__size=size) if size else seats


def unfinished_duel(user_id: UUID) -> SeatedDuel | None:
    return next((seated for seated in read_many(queries.open_duels_of(user_id)) if not seated.duel.over), None)


class Latest(NamedTuple):
    unfinished: SeatedDuel | None
    ended: SeatedDuel | None


def latest_duels(user_ids: Sequence[UUID], *, wait: bool = True) -> list[Latest | None]:
    """Of each account. Both are among its newest two. Unless `wait`, None where one would have to be settled."""
    newest = {
        user_id: [UUID(str(each)) for each in two if each] for user_id, *two in queries.newest_two_duels(keys(user_ids))
    }
    ids = list({duel_id for two in newest.values() for duel_id in two})
    found = {seated.duel.id: seated for seated in read_many(ids)} if wait else _read_as_stored(ids)

    def latest_of(user_id: UUID) -> Latest | None:
        duels = [found[duel_id] for duel_id in newest.get(user_id, ()) if duel_id in found]
        if not wait and any(map(_is_behind, duels)):
            return None
        return Latest(
            next((seated for seated in duels if not seated.duel.over), None),
            next((seated for seated in duels if seated.duel.over), None),
        )

    return list(map(latest_of, user_ids))


def settle_overdue_of(*user_ids: UUID) -> None:
    """Call before asking whether accounts are busy, outside the transaction that asks."""
    if duel_ids := queries.may_be_over(keys(user_ids), clock.now()):
        settle(*duel_ids)


@transaction.atomic
def overdue_and_free() -> list[UUID]:
    """Leaves out those that are locked: whoever holds one settles it, and two workers would do the same work."""
    return queries.lock_free_due(clock.now())


def deadlines_by(moment: datetime) -> list[datetime]:
    """Those at or before `moment`, soonest first."""
    return list(
        filter(None, Duel.objects.filter(due_at__lte=moment).order_by("due_at").values_list("due_at", flat=True))
    )


def listed() -> QuerySet[Duel]:
    """Those that anyone may follow."""
    return Duel.objects.filter(reduce(or_, filter(None, (kind.listed_duels() for kind in kinds.registered()))))


def listed_seats(user_id: UUID, *, against: UUID | None = None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user_id=user_id, duel__in=listed())
    if against is None:
        return seats
    return seats.filter(duel__seats__user_id=against).exclude(user_id=against)
