"""A costly reply is worked out once in a process, however many ask for it."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple
from weakref import WeakValueDictionary

from duel2048.common.limits.shares import BILL

KEPT_BYTES = 48 * 2**20  # three of the longest replays
KEPT_REPLIES = 100


class _Reply(NamedTuple):
    begun_at: float
    content: bytes


_replies: OrderedDict[Hashable, _Reply] = OrderedDict()
_locks: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
_guard = threading.Lock()


def once(key: Hashable, work_out: Callable[[], bytes]) -> bytes:
    """For a reply that its key settles."""
    return _reuse(key, work_out, -float("inf"))


def once_for_all_waiting(key: Hashable, work_out: Callable[[], bytes]) -> bytes:
    """For a reply that changes. One that was begun after this request arrived is as fresh as its own would be."""
    bill = BILL.get()
    return _reuse(key, work_out, bill.opened_at if bill else time.monotonic())


def _reuse(key: Hashable, work_out: Callable[[], bytes], since: float) -> bytes:
    with _guard:
        lock = _locks.setdefault(key, threading.Lock())
    with lock:
        reply = _replies.get(key)
        if reply is None or reply.begun_at <= since:
            reply = _Reply(time.monotonic(), work_out())
        with _guard:
            _replies[key] = reply
            _replies.move_to_end(key)
            while len(_replies) > KEPT_REPLIES or sum(len(kept.content) for kept in _replies.values()) > KEPT_BYTES:
                _replies.popitem(last=False)
        return reply.content
