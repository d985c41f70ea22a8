"""Finished listed duels, in an order that only ever grows at its end.

Neither ids nor times are in the order of commits. So an ending stores its result with no position, and whoever comes
next, one at a time, gives positions to those that have committed. A position is also the time at which it was given,
in microseconds, so none is given twice even by a database that was restored from a backup.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet

from duel2048.common import clock, cursors
from duel2048.common.database.rows import insert_all, save_all
from duel2048.common.database.sql import lock_by_name
from duel2048.common.errors import Refused, invalid
from duel2048.duels.models import ListedResult
from duel2048.duels.seated import SeatedDuel

ASSIGNED_AT_ONCE = 1000
BEFORE_ALL = "0"  # the cursor while there is no result


class Found(NamedTuple):
    duel_id: UUID
    cursor: str


def enter(listed: Sequence[SeatedDuel]) -> None:
    """In the transaction that finishes them. It waits for no other ending."""
    insert_all([ListedResult(duel=each.duel, finished_us=_to_us(each.now)) for each in listed])


def assign_positions() -> None:
    """Give a position to every result that was committed before this call."""
    while _without_position().exists() and _assign_some() == ASSIGNED_AT_ONCE:
        pass


def present_cursor() -> str:
    assign_positions()
    last = ListedResult.objects.filter(position__isnull=False).order_by("position").last()
    return _cursor_of(last) if last else BEFORE_ALL


def after(cursor: str, limit: int) -> list[Found]:
    assign_positions()
    return [Found(row.duel_id, _cursor_of(row)) for row in _later_than(cursor).order_by("position")[:limit]]


@transaction.atomic
def _assign_some() -> int:
    lock_by_name("results")
    last = ListedResult.objects.aggregate(last=Max("position"))["last"] or 0
    rows, now = (
        list(_without_position().order_by("finished_us", "duel_id")[:ASSIGNED_AT_ONCE]),
        _to_us(clock.database_now()),
    )
    for row in rows:
        row.position = last = max(last + 1, now, row.finished_us)
    save_all(rows, ("position",))
    return len(rows)


def _later_than(cursor: str) -> QuerySet[ListedResult]:
    if cursor == BEFORE_ALL:
        return ListedResult.objects.filter(position__isnull=False)
    given_at, duel_id = cursors.read(cursor, int, UUID, refusal=_not_a_cursor())
    # By its duel, since a backup can hold a result that had no position yet.
    known = ListedResult.objects.filter(duel_id=duel_id, finished_us__lte=given_at, position__isnull=False).first()
    if known:
        return ListedResult.objects.filter(position__gt=known.position)
    if given_at > _to_us(clock.database_now()):
        raise _not_a_cursor()
    # A restore has undone that result. Its reader has had all that the backup held, and nothing since.
    return ListedResult.objects.filter(position__gt=given_at, finished_us__gt=given_at)


def _without_position() -> QuerySet[ListedResult]:
    return ListedResult.objects.filter(position=None)


def _cursor_of(row: ListedResult) -> str:
    assert row.position is not None
    return cursors.write(row.position, row.duel_id)


def _not_a_cursor() -> Refused:
    return invalid("after", "Must be a cursor that `GET /results` gave. Leave it out to get the present one.")


def _to_us(moment: datetime) -> int:
    return round(moment.timestamp() * 1_000_000)
