"""Threads that searched one queue together would choose the same partner, all but one in vain. So they take turns."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from duel2048.lobby.models import Ticket

# A turn only spares work, so a search that is stuck on an account's lock holds the others up no longer than this.
LONGEST_WAIT_SECONDS = 0.1

_turns: defaultdict[tuple[str, bool], threading.Lock] = defaultdict(threading.Lock)


@contextmanager
def in_turn(ticket: Ticket) -> Iterator[None]:
    turn = _turns[ticket.mode, ticket.bot]
    taken = turn.acquire(timeout=LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        if taken:
            turn.release()
