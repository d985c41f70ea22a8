"""Whether the server is full, and which work it then refuses.

As in CoDel, that is judged by how long work waits, and a burst that clears by itself does not count.
"""

import asyncio
import math
import random
import time
from collections import deque
from collections.abc import Callable
from datetime import datetime, timedelta
from statistics import median_low
from typing import Literal, NoReturn, TypeAlias

from duel2048.common import clock, metrics
from duel2048.common.database.rows import insert_all
from duel2048.common.errors import Refused, busy
from duel2048.common.limits.lateness import LateSpells
from duel2048.common.models import Heartbeat

# The class of a route or a frame. `play` is all but a `move` that keeps a game going, and `start` makes a new one.
Work: TypeAlias = Literal["move", "play", "admin", "start", "password", "browse", "heavy", "download", "export"]

# The part of `Load.full_at_ms` from which each is refused. The others never are.
REFUSED_FROM: dict[Work, float] = {
    "start": 1,
    "password": 1,
    "browse": 0.8,
    "heavy": 0.5,
    "download": 0.5,
    "export": 0.5,
}
SAMPLE_SECONDS = 0.05
SAMPLES = 15
RETRY_MS = (3000, 6000)  # spread out, and well within the time that a ticket lasts
FULL_FOR = timedelta(seconds=1.5)  # after a server last said so
QUICKEST_MOVE_SECONDS = 0.1  # a person's
AT_ONCE_SECONDS = 0.002


class Line:
    """Work that waits for its turn, oldest first. Any thread may take work out of it."""

    def __init__(self) -> None:
        self._joined_at: dict[object, float] = {}

    def join(self) -> object:
        self._joined_at[place := object()] = time.monotonic()
        return place

    def leave(self, place: object) -> None:
        self._joined_at.pop(place, None)

    def waited_seconds(self) -> float:
        now = time.monotonic()
        return now - next(iter(self._joined_at.copy().values()), now)


class Backlog:
    """How far one socket's moves have fallen behind. They are read one by one, so the rest wait out of sight.

    Only the time by which the server is slower than a quick player adds to it: a client can't raise it by sending more.
    """

    def __init__(self) -> None:
        self._seconds = 0.0

    def read_after(self, seconds: float) -> None:
        """A frame that had to be waited for was not waiting."""
        if seconds > AT_ONCE_SECONDS:
            self._seconds = 0

    def answered_after(self, seconds: float) -> float:
        """Gives how long this move had waited."""
        waited, self._seconds = self._seconds, max(0, self._seconds + seconds - QUICKEST_MOVE_SECONDS)
        return waited


class Load:
    """One process's."""

    def __init__(self) -> None:
        # For each line in which moves or the rest of play wait, what tells the seconds that its oldest has waited.
        self.waits_of_moves: dict[str, Callable[[], float]] = {}
        self.waits_of_play: dict[str, Callable[[], float]] = {}
        self.full_at_ms = math.inf
        self.any_is_full = False
        self.refused_a_start_at = -math.inf
        self.late_spells = LateSpells()
        self._samples = deque([0.0] * SAMPLES, SAMPLES)
        self._waited_ms = 0.0
        self._longest_backlog = 0.0  # since the last sample

    def note_backlog(self, seconds: float) -> None:
        self._longest_backlog = max(self._longest_backlog, seconds)

    def record(self, moves_waited_seconds: float, play_waited_seconds: float = 0) -> None:
        now = clock.now()
        self.late_spells.record(timedelta(seconds=moves_waited_seconds), now, for_moves=True)
        self.late_spells.record(timedelta(seconds=play_waited_seconds), now, for_moves=False)
        self._samples.append(max(moves_waited_seconds, play_waited_seconds))
        self._waited_ms = median_low(self._samples) * 1000
        metrics.WAIT_SECONDS.set(self._waited_ms / 1000)

    @property
    def is_full(self) -> bool:
        return self._waited_ms >= self.full_at_ms

    @property
    def has_room(self) -> bool:
        """Not while full, nor while more ask for new duels than can be made."""
        return not self.refuses("start") and time.monotonic() - self.refused_a_start_at > FULL_FOR.total_seconds()

    def refuses(self, work: Work) -> bool:
        if work not in REFUSED_FROM:
            return False
        # A new duel's players may have their sockets on any server.
        return self._waited_ms >= self.full_at_ms * REFUSED_FROM[work] or (work == "start" and self.any_is_full)

    def admit(self, work: Work) -> None:
        if self.refuses(work):
            raise turn_away(work)

    async def keep_sampling(self) -> NoReturn:
        """All work waits for the event loop, which is why this wakes late."""
        while True:
            due = time.monotonic() + SAMPLE_SECONDS
            await asyncio.sleep(SAMPLE_SECONDS)
            for_the_loop = max(0, time.monotonic() - due)
            moves = max([self._longest_backlog, *(waited() for waited in self.waits_of_moves.values())])
            play = max([0, *(waited() for waited in self.waits_of_play.values())])
            self._longest_backlog = 0
            self.record(for_the_loop + moves, for_the_loop + play)


LOAD = Load()


def turn_away(work: Work) -> Refused:
    if work == "start":
        LOAD.refused_a_start_at = time.monotonic()
    metrics.TURNED_AWAY.labels(work).inc()
    return busy(random.randint(*RETRY_MS))


def say_full() -> None:
    """Tell the worker and the other servers."""
    insert_all([Heartbeat("full", clock.now())], replace=True)


def say_no_room() -> None:
    """A server that is not full also refuses tickets, while more are asked for than it can issue."""
    insert_all([Heartbeat("no room", clock.now())], replace=True)


def last_without_room() -> datetime | None:
    return Heartbeat.objects.filter(name="no room").values_list("beat_at", flat=True).first()


def any_is_full() -> bool:
    """Whether some server has just said so. Whatever makes duels with no request asks this first."""
    return Heartbeat.objects.filter(name="full", beat_at__gt=clock.now() - FULL_FOR).exists()
