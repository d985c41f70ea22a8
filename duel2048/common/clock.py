"""The time, as a datetime for the database and as whole milliseconds for the path of a move."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated, TypeAlias, overload

from django.db import connection
from msgspec import Meta

from duel2048.common.about import about

Timestamp: TypeAlias = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]
ServerTime: TypeAlias = Annotated[
    Timestamp, about("The server's clock when it wrote this. Compare it with yours to show a duel's clock rightly.")
]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_watcher: ContextVar[Callable[[], None] | None] = ContextVar("clock watcher", default=None)


def now() -> datetime:
    if watcher := _watcher.get():
        watcher()
    return datetime.now(UTC)


def now_ms() -> int:
    if watcher := _watcher.get():
        watcher()
    return time.time_ns() // 1_000_000


@contextmanager
def on_reading(watcher: Callable[[], None]) -> Iterator[None]:
    """Calls `watcher` whenever the block reads the clock. A query that is built once must not."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def database_now() -> datetime:
    """The one clock that all processes share. Read it after taking locks, which can be waited for."""
    if connection.vendor != "postgresql":
        return now()
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp()")
        moment: datetime = cursor.fetchone()[0]
        return moment


@overload
def to_ms(moment: datetime) -> int: ...
@overload
def to_ms(moment: None) -> None: ...
def to_ms(moment: datetime | None) -> int | None:
    return None if moment is None else (moment - _EPOCH) // _MILLISECOND


@overload
def from_ms(ms: int) -> datetime: ...
@overload
def from_ms(ms: None) -> None: ...
def from_ms(ms: int | None) -> datetime | None:
    return None if ms is None else _EPOCH + ms * _MILLISECOND


def deadline(start: datetime, seconds: int) -> datetime:
    """On a whole millisecond, so that the deadline shown is exactly the one enforced."""
    return from_ms(to_ms(start) + seconds * 1000)


@overload
def stamp(moment: datetime) -> str: ...
@overload
def stamp(moment: None) -> None: ...
def stamp(moment: datetime | None) -> str | None:
    """RFC 3339 in UTC, with milliseconds."""
    return None if moment is None else stamp_ms(to_ms(moment))


@lru_cache(maxsize=64)
def stamp_ms(ms: int) -> str:
    return f"{_stamp_second(ms // 1000)}.{ms % 1000:03}Z"


@lru_cache(maxsize=4096)
def _stamp_second(second: int) -> str:
    return from_ms(second * 1000).isoformat()[:19]
