"""Whom a player who waits for a quick match should meet."""

import math
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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
    """The closest rating of those that either side accepts; of equals, whoever has waited longest."""
    in_reach = (other for other in others if _gap(ticket, other) <= max(reach(ticket, now), reach(other, now)))
    return min(in_reach, key=lambda other: (_gap(ticket, other), other.queued_at), default=None)


def _gap(one: Ticket, other: Ticket) -> int:
    return abs(one.rating - other.rating)


# A turn only spares work, so a search that is stuck on an account's lock holds the others up no longer than this.
LONGEST_WAIT_SECONDS = 0.1

_turns: defaultdict[tuple[str, bool], threading.Lock] = defaultdict(threading.Lock)


@contextmanager
def search_in_turn(ticket: Ticket) -> Iterator[None]:
    """Threads that searched one queue together would choose the same partner, all but one in vain."""
    turn = _turns[ticket.mode, ticket.bot]
    taken = turn.acquire(timeout=LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        if taken:
            turn.release()
