"""The server's time, whatever this machine's clock says."""

import time
from collections import deque
from datetime import UTC, datetime


class ServerClock:
    """Runs on the monotonic clock, set by each `server_time` that arrives.

    A `server_time` is already old when it arrives, so the reading that puts the clock furthest ahead is
    the best, and the clock is never early.

    >>> clock = ServerClock(datetime(2030, 1, 1, 12, 0, tzinfo=UTC))
    >>> clock.observe(datetime(2030, 1, 1, 11, 0, tzinfo=UTC))  # held up on its way
    >>> clock.now().hour
    12
    """

    def __init__(self, server_time: datetime) -> None:
        self._offsets: deque[float] = deque(maxlen=8)  # recent ones only, as clocks drift
        self.observe(server_time)

    def observe(self, server_time: datetime) -> None:
        self._offsets.append(server_time.timestamp() - time.monotonic())

    def now(self) -> datetime:
        return datetime.fromtimestamp(time.monotonic() + max(self._offsets), UTC)

    def seconds_until(self, moment: datetime) -> float:
        """Negative once the moment has passed."""
        return (moment - self.now()).total_seconds()
