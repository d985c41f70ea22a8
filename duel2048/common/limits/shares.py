"""Each client's share of a process's time. A request or frame is charged, once it is done, for the CPU that it took."""

import math
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from duel2048.common.limits import RATES, rates
from duel2048.common.limits.allowance import Allowances

# The event loop does many clients' work in turns, so what runs on it has a price instead of being timed.
MESSAGE_MS = 0.1
ACTION_MS = 0.05
MEGABYTE_MS = 2
MOST_ADDRESS_DEBT_MS = 2000  # past it a new caller gets no turn either, as anyone can make up a token

_of_callers, _of_addresses = Allowances(RATES.work_ms_per_caller), Allowances(RATES.work_ms_per_address)


class Bill:
    """Of one request or frame."""

    __slots__ = ("address", "ms", "opened_at", "shows_lateness")

    def __init__(self, address: Hashable | None = None) -> None:
        self.address = address  # whose turns a frame takes, if it has to
        self.ms = MESSAGE_MS
        self.opened_at = time.monotonic()
        self.shows_lateness = False  # a duel's move, whose wait no client can have caused for itself


BILL: ContextVar[Bill | None] = ContextVar("bill", default=None)


@contextmanager
def metered() -> Iterator[None]:
    """Put the CPU that this thread spends in the block on the bill in hand."""
    bill, start = BILL.get(), time.thread_time()
    try:
        yield
    finally:
        if bill:
            bill.ms += (time.thread_time() - start) * 1000


def charge_actions(count: int) -> None:
    if bill := BILL.get():
        bill.ms += count * ACTION_MS


def charge_bytes(count: int) -> None:
    if bill := BILL.get():
        bill.ms += count / 2**20 * MEGABYTE_MS


def address_in_hand() -> Hashable | None:
    bill = BILL.get()
    return bill.address if bill else None


def waive(*, shows_lateness: bool) -> None:
    """For the moves of a duel, which its pace bounds already."""
    if bill := BILL.get():
        bill.ms, bill.shows_lateness = -math.inf, shows_lateness


class Share(NamedTuple):
    """A caller is an account or a token, or else all at one address who have none."""

    caller: Hashable
    address: Hashable

    def pay(self, bill: Bill) -> None:
        """At an address that is past its share, whoever was just served waits, and so all there take turns."""
        if bill.ms > 0:
            caller, address = _of_callers.of(self.caller), _of_addresses.of(self.address)
            caller.charge(bill.ms)
            address.charge(bill.ms)
            if wait_ms := address.owed_ms():
                caller.owe_at_least(wait_ms)

    def owed_ms(self) -> int:
        """How long until the caller's next turn."""
        return _of_callers.of(self.caller).owed_ms()

    def require(self) -> None:
        if wait_ms := self.owed_ms():
            raise rates.rate_limited("work_ms_per_caller", wait_ms)
        if (wait_ms := _of_addresses.of(self.address).owed_ms()) > MOST_ADDRESS_DEBT_MS:
            raise rates.rate_limited("work_ms_per_address", wait_ms)
