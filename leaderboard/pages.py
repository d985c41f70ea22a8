"""Reading a ladder, a page at a time."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from duel2048.common import cursors
from leaderboard import entries, ranks
from leaderboard.ladders import VARIANTS, Board, Ladder, periods_of, today_on
from leaderboard.models import Entry, RankDrop

_DROPS_IN_FLIGHT = 64


class Horizon(NamedTuple):
    """Which drops had been committed when a reader began. Ids are not committed in order, hence the gaps."""

    last_id: int
    gaps: int  # bit n: `last_id - n` was not there yet

    @classmethod
    def now(cls) -> "Horizon":
        ids = list(RankDrop.objects.order_by("-id").values_list("id", flat=True)[:_DROPS_IN_FLIGHT]) or [0]
        return cls(ids[0], sum(1 << n for n in range(_DROPS_IN_FLIGHT) if ids[0] - n not in ids))

    def precedes(self, drop_id: int) -> bool:
        return drop_id > self.last_id or bool(self.gaps >> min(self.last_id - drop_id, _DROPS_IN_FLIGHT) & 1)


class Cursor(NamedTuple):
    ladder: int
    after: bytes  # the last key read
    began: Horizon

    def __str__(self) -> str:
        ladder, gaps = self.ladder.to_bytes(8, signed=True), self.began.gaps.to_bytes(_DROPS_IN_FLIGHT // 8)
        return cursors.write(ladder, self.after, self.began.last_id, gaps)

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        ladder, after, last_id, gaps = cursors.read(text, bytes, bytes, int, bytes)
        return cls(int.from_bytes(ladder, signed=True), after, Horizon(last_id, int.from_bytes(gaps)))


class Row(NamedTuple):
    rank: int
    entry: Entry


class Rows(NamedTuple):
    rows: list[Row]
    next: Cursor | None


def top(ladder: int, limit: int) -> Rows:
    return after(Cursor(ladder, b"", Horizon.now()), limit)


def around(ladder: int, player: User, limit: int) -> Rows:
    """The player in the middle, or as near it as the top of the ladder allows. Empty if they have no row."""
    began = Horizon.now()
    keys = _in_order(ladder).values_list("key", flat=True)
    own = entries.keys_of([(player.id, ladder)]).get((player.id, ladder))
    if own is None:
        return Rows([], None)
    before = keys.filter(key__lt=own).reverse()[limit // 2 : limit // 2 + 1]
    return _read(Cursor(ladder, next(map(bytes, before), b""), began), limit)


def after(cursor: Cursor, limit: int) -> Rows:
    """The next page, less any player who has dropped from the pages already read."""
    page = _read(cursor, limit)
    if not cursor.after:
        return page
    drops = RankDrop.objects.filter(
        player_id__in=[row.entry.player_id for row in page.rows],
        ladder=cursor.ladder,
        from_key__lte=cursor.after,
        id__gt=max(0, cursor.began.last_id - _DROPS_IN_FLIGHT),
    )
    met = {player for drop, player in drops.values_list("id", "player_id") if cursor.began.precedes(drop)}
    return Rows([row for row in page.rows if row.entry.player_id not in met], page.next)


def rank_of(entry: Entry) -> int | None:
    """None if the entry has moved since it was read."""
    key = bytes(entry.key)
    found = Entry.objects.filter(id=entry.id, key=key).annotate(rank=ranks.count_up_to(entry.ladder, key))
    return found.values_list("rank", flat=True).first()


def ranks_of(player: User, now: datetime) -> dict[Ladder, tuple[int | None, Entry]]:
    """The player's rank and entry on each of today's ladders that they are on."""
    held = {entry.ladder: entry for entry in player.entries.all()}
    today, daily = today_on(Board.SCORE, now), today_on(Board.DAILY, now)
    ladders = [
        Ladder.on(daily if board == Board.DAILY else today, board, period, bots=player.bot, variant=variant)
        for board in Board
        for variant in range(len(VARIANTS[board]))
        for period in periods_of(board)
    ]
    return {ladder: (rank_of(entry), entry) for ladder in ladders if (entry := held.get(ladder.number))}


def _read(cursor: Cursor, limit: int) -> Rows:
    onward = _in_order(cursor.ladder).filter(key__gt=cursor.after).select_related("player")
    found = list(onward.annotate(ahead=ranks.count_up_to(cursor.ladder, cursor.after))[: limit + 1])
    rows = [Row(entry.ahead + place, entry) for place, entry in enumerate(found[:limit], 1)]
    return Rows(rows, cursor._replace(after=bytes(found[limit - 1].key)) if len(found) > limit else None)


def _in_order(ladder: int) -> QuerySet[Entry]:
    return Entry.objects.filter(ladder=ladder).order_by("key")
