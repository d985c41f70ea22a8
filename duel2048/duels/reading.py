"""Finding duels. A read that finds one overdue settles it, so results never depend on the worker."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Expression, ExpressionWrapper, OuterRef, Q, QuerySet, Subquery, UUIDField

from accounts.models import User
from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.duels import house
from duel2048.duels.locking import settle
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel, assemble, no_such_duel, seats_of


def read_many(duel_ids: Sequence[UUID]) -> list[SeatedDuel]:
    """Those that exist, in the order asked for."""
    found = _read_as_stored(duel_ids)
    if overdue := [duel_id for duel_id, seated in found.items() if _is_behind(seated)]:
        found |= settle(*overdue)
    return [found[duel_id] for duel_id in duel_ids if duel_id in found]


def _read_as_stored(duel_ids: Sequence[UUID]) -> dict[UUID, SeatedDuel]:
    return assemble(seats_of(duel_ids), clock.now()) if duel_ids else {}


def _is_behind(seated: SeatedDuel) -> bool:
    return seated.overdue or house.has_move_due(seated.seats[1], seated.now - house.SCHEDULE_GOES_FIRST)


def read(duel_id: UUID) -> SeatedDuel:
    for seated in read_many([duel_id]):
        return seated
    raise no_such_duel()


def live(mode: str | None) -> QuerySet[Duel]:
    """Those of one mode, or with None of them all."""
    duels = Duel.objects.filter(status=Duel.Status.ACTIVE, kind=Duel.Kind.QUICK, ends_at__gt=clock.now())
    return duels.filter(mode=mode) if mode else duels


def seats_taken_by(user_id: UUID, *, mode: str | None = None, size: int | None = None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user_id=user_id)
    seats = seats.filter(duel__mode=mode) if mode else seats
    return seats.filter(duel__size=size) if size else seats


def unfinished_duel(user_id: UUID) -> SeatedDuel | None:
    return next((seated for seated in read_many(_open_duels_of(user_id)) if not seated.duel.over), None)


@queries.column("duel_id")
def _open_duels_of(user_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.filter(user_id=user_id, closed_at=None)


class Latest(NamedTuple):
    unfinished: SeatedDuel | None
    ended: SeatedDuel | None


def latest_duels(user_ids: Sequence[UUID], *, wait: bool = True) -> list[Latest | None]:
    """Of each account. Both are among its newest two. Unless `wait`, None where one would have to be settled."""
    newest = {user_id: [UUID(str(each)) for each in two if each] for user_id, *two in _newest_two(keys(user_ids))}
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


def _newest_but(skipped: int) -> Expression:
    duel_ids = Seat.objects.filter(user=OuterRef("id")).order_by("-created_at").values("duel_id")
    return ExpressionWrapper(Subquery(duel_ids[skipped : skipped + 1]), UUIDField())


@queries.values("id", _newest_but(0), _newest_but(1))
def _newest_two(user_ids: Keys) -> QuerySet[User]:
    return User.objects.filter(id__among=user_ids)


def settle_overdue_of(*user_ids: UUID) -> None:
    """Call before asking whether accounts are busy, outside the transaction that asks."""
    if duel_ids := _may_be_over(keys(user_ids), clock.now()):
        settle(*duel_ids)


@queries.column("duel_id")
def _may_be_over(user_ids: Keys, now: datetime) -> QuerySet[Seat]:
    # The house can have ended a duel at any time.
    may_be_over = Q(duel__due_at__lte=now) | Q(duel__kind__in=Duel.AGAINST_HOUSE)
    return Seat.objects.filter(may_be_over, user__among=user_ids, closed_at=None)


@transaction.atomic
def overdue_and_free() -> list[UUID]:
    """Leaves out those that are locked: whoever holds one settles it, and two workers would do the same work."""
    return _lock_free_due(clock.now())


@queries.column("id")
def _lock_free_due(now: datetime) -> QuerySet[Duel]:
    return _due(now).select_for_update(no_key=True, skip_locked=True)


@queries.values("id", "due_at")
def due_by(moment: datetime) -> QuerySet[Duel]:
    """Duels with a deadline at or before `moment`, soonest first."""
    return _due(moment)


def _due(moment: datetime) -> QuerySet[Duel]:
    return Duel.objects.filter(due_at__lte=moment).order_by("due_at")
