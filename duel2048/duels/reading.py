"""Finding duels. A read that finds one overdue settles it, so results never depend on the worker."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from duel2048.common import clock
from duel2048.duels import house
from duel2048.duels.locking import settle
from duel2048.duels.models import Duel, Seat
from duel2048.duels.seated import SeatedDuel, assemble, no_such_duel, seats_of


def read_many(duel_ids: Sequence[UUID]) -> list[SeatedDuel]:
    """Those that exist, in the order asked for."""
    found = assemble(seats_of(duel_ids), clock.now())
    if overdue := [duel_id for duel_id, seated in found.items() if _is_behind(seated)]:
        found |= settle(*overdue)
    return [found[duel_id] for duel_id in duel_ids if duel_id in found]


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
    ids = seats_taken_by(user_id).filter(closed_at=None).values_list("duel_id", flat=True)
    return next((seated for seated in read_many(list(ids)) if not seated.duel.over), None)


def latest_duels(user_id: UUID) -> tuple[SeatedDuel | None, SeatedDuel | None]:
    """The account's unfinished duel and its latest ended one, which are among its newest two."""
    ids = seats_taken_by(user_id).order_by("-created_at").values_list("duel_id", flat=True)
    duels = read_many(list(ids[:2]))
    return (
        next((seated for seated in duels if not seated.duel.over), None),
        next((seated for seated in duels if seated.duel.over), None),
    )


def settle_overdue_of(*user_ids: UUID) -> None:
    """Call before asking whether accounts are busy, outside the transaction that asks."""
    # The house can have ended a duel at any time.
    may_be_over = Q(duel__due_at__lte=clock.now()) | Q(duel__kind__in=Duel.AGAINST_HOUSE)
    overdue = Seat.objects.filter(may_be_over, user_id__in=user_ids, closed_at=None)
    if duel_ids := list(overdue.values_list("duel_id", flat=True)):
        settle(*duel_ids)


@transaction.atomic
def overdue_and_free() -> list[UUID]:
    """Leaves out those that are locked: whoever holds one settles it, and two workers would do the same work."""
    due = Duel.objects.filter(due_at__lte=clock.now()).order_by("due_at")
    return list(due.select_for_update(no_key=True, skip_locked=True).values_list("id", flat=True))


def due_by(moment: datetime) -> list[tuple[UUID, datetime]]:
    """Duels with a deadline at or before `moment`, soonest first."""
    due = Duel.objects.filter(due_at__lte=moment).order_by("due_at").values_list("id", "due_at")
    return [(duel_id, due_at) for duel_id, due_at in due if due_at]
