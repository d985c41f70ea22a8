"""Rates that one process counts in memory, since they must be cheaper than the work they turn away."""

import time
from collections import OrderedDict

from duel2048.common.limits import Rate


class Allowance:
    """A token bucket: `count` uses at once, refilled evenly over `seconds`."""

    __slots__ = ("_burst", "_full_at", "_gap")

    def __init__(self, rate: Rate) -> None:
        self._gap = rate.seconds / rate.count
        self._burst = rate.seconds
        self._full_at = 0.0

    def spend(self) -> int:
        """0 if the use is allowed, else the milliseconds to wait."""
        now = time.monotonic()
        full_at = max(self._full_at, now) + self._gap
        if (wait_ms := int((full_at - now - self._burst) * 1000)) > 0:
            return wait_ms
        self._full_at = full_at
        return 0

    def charge(self, uses: float) -> None:
        """For a cost that is known only afterwards, and so can leave a debt."""
        self._full_at = max(self._full_at, time.monotonic()) + uses * self._gap

    def owe_at_least(self, wait_ms: int) -> None:
        self._full_at = max(self._full_at, time.monotonic() + self._burst + wait_ms / 1000)

    def owed_ms(self) -> int:
        return max(0, int((self._full_at - time.monotonic() - self._burst) * 1000))


class Allowances:
    """An allowance for each of the subjects most recently seen."""

    def __init__(self, rate: Rate, most: int = 20_000) -> None:
        self._rate, self._most = rate, most
        self._by_subject: OrderedDict[object, Allowance] = OrderedDict()

    def spend(self, subject: object) -> int:
        return self.of(subject).spend()

    def of(self, subject: object) -> Allowance:
        allowance = self._by_subject.get(subject) or self._by_subject.setdefault(subject, Allowance(self._rate))
        self._by_subject.move_to_end(subject)
        if len(self._by_subject) > self._most:
            self._by_subject.popitem(last=False)
        return allowance
