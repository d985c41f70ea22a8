"""What follows an aborted quick or arena duel, so that nobody can keep another player from playing."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from duel2048.common.database import queries
from duel2048.common.limits import rates
from duel2048.duels.models import Duel, Seat

KEPT_APART = timedelta(seconds=30)
ABORTS_BEFORE_A_WAIT = 3
COUNTED_OVER = timedelta(minutes=10)
WAIT = timedelta(minutes=1)


def parted_from(user_id: UUID, since: datetime) -> QuerySet[Seat, Any]:
    """The ids of both players of this one's aborted quick duels, as a query to put inside another."""
    return _aborted(user_id, since, Duel.Kind.QUICK).values_list("duel__seats__user_id", flat=True)


def require_no_wait(user_id: UUID, now: datetime, kind: str) -> None:
    times = _last_aborts(user_id, now - WAIT - COUNTED_OVER, kind)
    if len(times) == ABORTS_BEFORE_A_WAIT and times[0] - times[-1] <= COUNTED_OVER:
        detail = "You left or missed several duels before they began, so wait a minute to queue."
        rates.refuse_until(times[0] + WAIT, now, detail)


@queries.column("closed_at")
def _last_aborts(user_id: UUID, since: datetime, kind: str) -> QuerySet[Seat]:
    return _aborted(user_id, since, kind).filter(aborted=True).order_by("-closed_at")[:ABORTS_BEFORE_A_WAIT]


def _aborted(user_id: UUID, since: datetime, kind: str) -> QuerySet[Seat]:
    return Seat.objects.filter(user_id=user_id, closed_at__gt=since, duel__kind=kind, duel__status=Duel.Status.ABORTED)
