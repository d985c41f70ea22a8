"""What follows an aborted quick or arena duel, so that nobody can keep another player from playing."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet

from duel2048.common.limits import rates
from duel2048.duels.models import Duel, Seat

KEPT_APART = timedelta(seconds=30)
ABORTS_BEFORE_A_WAIT = 3
COUNTED_OVER = timedelta(minutes=10)
WAIT = timedelta(minutes=1)


def kept_from(user_id: UUID, now: datetime) -> list[UUID]:
    """Those with whom the player is not to be paired just now, and the player too if there are any."""
    return list(_aborted(user_id, now - KEPT_APART, Duel.Kind.QUICK).values_list("duel__seats__user_id", flat=True))


def require_no_wait(user_id: UUID, now: datetime, kind: str) -> None:
    own = _aborted(user_id, now - WAIT - COUNTED_OVER, kind).filter(aborted=True).order_by("-closed_at")
    times = [seat.closed_at for seat in own[:ABORTS_BEFORE_A_WAIT] if seat.closed_at]
    if len(times) == ABORTS_BEFORE_A_WAIT and times[0] - times[-1] <= COUNTED_OVER:
        detail = "You left or missed several duels before they began, so wait a minute to queue."
        rates.refuse_until(times[0] + WAIT, now, detail)


def _aborted(user_id: UUID, since: datetime, kind: str) -> QuerySet[Seat]:
    return Seat.objects.filter(user_id=user_id, closed_at__gt=since, duel__kind=kind, duel__status=Duel.Status.ABORTED)
