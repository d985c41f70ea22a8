"""Who a waiting player should meet. Pure."""

import math
from collections.abc import Iterable
from datetime import datetime

from duel2048.lobby.models import Ticket

ANYONE_AFTER_SECONDS = 5
FIRST_REACH = 100
REACH_PER_SECOND = 100


def reach(ticket: Ticket, now: datetime) -> float:
    """The widest gap in rating that this ticket accepts by now."""
    waited = (now - ticket.queued_at).total_seconds()
    return math.inf if waited >= ANYONE_AFTER_SECONDS else FIRST_REACH + REACH_PER_SECOND * max(0, waited)


def choose(ticket: Ticket, others: Iterable[Ticket], now: datetime) -> Ticket | None:
    """The closest rating that either side accepts; of equals, whoever has waited longest."""

    def gap(other: Ticket) -> int:
        return abs(other.rating - ticket.rating)

    in_reach = [other for other in others if gap(other) <= max(reach(ticket, now), reach(other, now))]
    return min(in_reach, key=lambda other: (gap(other), other.queued_at), default=None)
