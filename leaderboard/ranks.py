"""Exact ranks, without counting every row above, and the chores that keep their tables small.

A ladder is cut into blocks of about a thousand entries, each of which knows its size. A result never
touches a block, or results would queue for it: it appends a shift, and `fold` adds shifts to the blocks
later. So the entries ahead of a key are the sizes of the blocks before its own, plus the shifts in those
blocks, plus a count within its own block. One statement reads all three, from one snapshot, so a rank is
exact however late `fold` is.
"""

from bisect import bisect_right
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import IntegerField
from django.db.models.expressions import RawSQL

from duel2048.common import clock
from duel2048.common.database import sql
from leaderboard.models import Entry, RankBlock, RankDrop, Shift

BLOCK_SIZE = 1000
SHIFTS_PER_FOLD = 20_000
DROPS_KEPT = timedelta(days=1)
_PRUNED_AT_ONCE = 2000
_FOLD_LOCK = 2048_0001

_UP_TO = """
    SELECT (SELECT COALESCE(SUM(size), 0) FROM leaderboard_rankblock WHERE ladder = %s AND first_key < own.start)
        + (SELECT COALESCE(SUM(change), 0) FROM leaderboard_shift WHERE ladder = %s AND key < own.start)
        + (SELECT COUNT(*) FROM leaderboard_entry WHERE ladder = %s AND key BETWEEN own.start AND %s)
    FROM (
        SELECT COALESCE(
            (SELECT first_key FROM leaderboard_rankblock WHERE ladder = %s AND first_key <= %s
             ORDER BY first_key DESC LIMIT 1),
            %s
        ) AS start
        LIMIT 1
    ) AS own
"""
_SIZE_BETWEEN = """
    SELECT (SELECT COUNT(*) FROM leaderboard_entry WHERE ladder = %s AND key >= %s AND key < %s)
        - (SELECT COALESCE(SUM(change), 0) FROM leaderboard_shift
           WHERE ladder = %s AND key >= %s AND key < %s)
"""
# Not `id IN (...)`: Postgres often last saw this table empty, and would then run the inner query again for each row.
_TAKE_SHIFTS = """
    DELETE FROM leaderboard_shift WHERE ladder = %s AND id <= (
        SELECT MAX(id) FROM (SELECT id FROM leaderboard_shift WHERE ladder = %s ORDER BY id LIMIT %s) AS oldest
    )
    RETURNING key, change
"""


def count_up_to(ladder: int, key: bytes) -> RawSQL:
    """The entries at or ahead of a key. As part of the query for a page, it agrees with that page."""
    return RawSQL(_UP_TO, [ladder, ladder, ladder, key, ladder, key, b""], IntegerField())


def fold() -> None:
    """Count waiting shifts into their blocks, and even the blocks out. Safe to run twice at once."""
    for ladder in list(Shift.objects.values_list("ladder", flat=True).distinct()):
        while fold_ladder(ladder) == SHIFTS_PER_FOLD:
            pass


@transaction.atomic
def fold_ladder(ladder: int) -> int:
    """Gives how many shifts it took."""
    # SQLite has one writer at a time as it is.
    if connection.vendor == "postgresql":
        [(locked,)] = sql.run("SELECT pg_try_advisory_xact_lock(%s)", [_FOLD_LOCK])
        if not locked:
            return 0
    blocks = RankBlock.objects.filter(ladder=ladder)
    stored = {bytes(start): size for start, size in blocks.values_list("first_key", "size")}
    sizes = {b"": 0} | stored
    starts = sorted(sizes)
    shifts = sql.run(_TAKE_SHIFTS, [ladder, ladder, SHIFTS_PER_FOLD])
    for key, change in shifts:
        sizes[starts[bisect_right(starts, key) - 1]] += change
    sizes = _join_small(_cut_large(ladder, sizes))
    blocks.filter(first_key__in=stored.keys() - sizes.keys()).delete()
    RankBlock.objects.bulk_create(
        [RankBlock(ladder=ladder, first_key=start, size=size) for start, size in sizes.items() - stored.items()],
        update_conflicts=True,
        unique_fields=["ladder", "first_key"],
        update_fields=["size"],
    )
    return len(shifts)


def _cut_large(ladder: int, sizes: dict[bytes, int]) -> dict[bytes, int]:
    cut = {}
    starts = sorted(sizes)
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        size = sizes[start]
        while size >= 2 * BLOCK_SIZE and (middle := _key_a_block_on(ladder, start)):
            if end is not None and middle >= end:
                break  # its entries have left, and the shifts that say so are still waiting
            [(cut[start],)] = sql.run(_SIZE_BETWEEN, [ladder, start, middle] * 2)
            start, size = middle, size - cut[start]
        cut[start] = size
    return cut


def _key_a_block_on(ladder: int, start: bytes) -> bytes | None:
    keys = Entry.objects.filter(ladder=ladder, key__gte=start).order_by("key").values_list("key", flat=True)
    return next(map(bytes, keys[BLOCK_SIZE : BLOCK_SIZE + 1]), None)


def _join_small(sizes: dict[bytes, int]) -> dict[bytes, int]:
    joined, last = {b"": sizes[b""]}, b""
    for start, size in sorted(sizes.items())[1:]:
        if joined[last] + size <= BLOCK_SIZE:
            joined[last] += size
        else:
            joined[start], last = size, start
    return joined


def prune() -> None:
    """Delete the drops in rank that no reader can still meet, in short transactions that wait for nobody."""
    rows, deleted = RankDrop.objects.filter(at__lt=clock.now() - DROPS_KEPT), _PRUNED_AT_ONCE
    while deleted == _PRUNED_AT_ONCE:
        with transaction.atomic():
            ids = list(rows.select_for_update(skip_locked=True).values_list("pk", flat=True)[:_PRUNED_AT_ONCE])
            deleted, _ = rows.filter(pk__in=ids).delete()
