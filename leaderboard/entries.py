"""Writing players' rows on the ladders. Callers hold the locks on the accounts."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple, TypeAlias
from uuid import UUID

from django.db.models import Case, F, When, Window
from django.db.models.functions import RowNumber

from accounts.locking import can_play
from accounts.models import User
from duel2048.common import days
from duel2048.common.database import sql
from leaderboard.ladders import Board, Ladder, periods_of, sort_key
from leaderboard.models import Entry, RankDrop, Result

_EntryId: TypeAlias = tuple[UUID, int]  # a player and a ladder's number

_ROWS_AT_ONCE = 2000  # SQLite limits the values of a statement, and a player has rows for every day that they played

# The first row at or after each pair, which only the index of players can find. Asked for an equal ladder, Postgres
# may take a new day's to be empty, and read all of it.
_KEYS = """
    SELECT column2, (
        SELECT CASE WHEN player_id = column1 AND ladder = column2 THEN key END FROM leaderboard_entry
        WHERE (player_id, ladder) >= (column1, column2) ORDER BY player_id, ladder LIMIT 1
    )
    FROM (VALUES {rows}) AS wanted
"""
_PUT = """
    INSERT INTO leaderboard_entry (player_id, ladder, key, value, game_id, achieved_at, undos) VALUES {rows}
    ON CONFLICT (player_id, ladder) DO UPDATE SET
        key = excluded.key, value = excluded.value,
        game_id = excluded.game_id, achieved_at = excluded.achieved_at, undos = excluded.undos
"""
_SHIFT = "INSERT INTO leaderboard_shift (ladder, key, change) VALUES {rows}"
_DROP = "INSERT INTO leaderboard_rankdrop (player_id, ladder, from_key, at) VALUES {rows}"


class Mark(NamedTuple):
    """A value that a player has reached on a board."""

    player: User
    board: Board
    value: int
    game_id: UUID | None
    achieved_at: datetime
    variant: int = 0
    undos: int = 0
    fixed_day: date | None = None  # a stored result keeps its day when the host's zone changes

    @property
    def day(self) -> date:
        return self.fixed_day or days.day_of(self.achieved_at)

    @property
    def key(self) -> bytes:
        return sort_key(self.board, self.value, self.achieved_at, self.player.id)

    def entry_ids(self) -> list[_EntryId]:
        ladders = (
            Ladder.on(self.day, self.board, period, bots=self.player.bot, variant=self.variant)
            for period in periods_of(self.board)
        )
        return [(self.player.id, ladder.number) for ladder in ladders]


def is_ranked(player: User, now: datetime) -> bool:
    return can_play(player, now) and not player.held


def offer(marks: Iterable[Mark], now: datetime) -> None:
    """Enter new marks wherever they beat the player's row. A rating replaces the row either way."""
    offered = {entry: mark for mark in marks if is_ranked(mark.player, now) for entry in mark.entry_ids()}
    held = keys_of(offered)
    better = {
        entry: mark
        for entry, mark in offered.items()
        if entry not in held or mark.key < held[entry] or mark.board == Board.RATING
    }
    _move({entry: held[entry] for entry in better if entry in held}, better, now)


def refresh(player: User, now: datetime) -> None:
    """Work out all of a player's rows anew, those of past days too, after a change to what counts."""
    marks = [*_best_of_each_day(player), *_rating(player)] if is_ranked(player, now) else []
    best_last = sorted(marks, key=lambda mark: mark.key, reverse=True)
    _replace_all(player.id, {entry: mark for mark in best_last for entry in mark.entry_ids()}, now)


def refresh_rating(player: User, now: datetime) -> None:
    offer(_rating(player), now)


def remove(player_id: UUID, now: datetime) -> None:
    _replace_all(player_id, {}, now)
    RankDrop.objects.filter(player_id=player_id).delete()


def keys_of(entry_ids: Iterable[_EntryId]) -> dict[_EntryId, bytes]:
    """Of those that exist."""
    found = sql.run_on_rows(_KEYS, list(entry_ids))
    return {(UUID(bytes=key[-16:]), ladder): key for ladder, key in found if key}


def _rating(player: User) -> list[Mark]:
    if player.provisional:
        return []
    rated_at = player.rating_changes.order_by("-at").values_list("at", flat=True).first()
    return [Mark(player, Board.RATING, player.rating, None, rated_at or player.created_at)]


def _best_of_each_day(player: User) -> list[Mark]:
    worse = Case(When(board=Board.FEWEST_MOVES, then=F("value")), default=-F("value"))
    place = Window(RowNumber(), partition_by=["board", "variant", "day"], order_by=[worse, "achieved_at", "id"])
    best = Result.objects.filter(player=player, game__exclusions=None).alias(place=place).filter(place=1)
    return [
        Mark(player, Board(row.board), row.value, row.game_id, row.achieved_at, row.variant, row.undos, row.day)
        for row in best
    ]


def _replace_all(player_id: UUID, wanted: dict[_EntryId, Mark], now: datetime) -> None:
    rows = Entry.objects.filter(player_id=player_id)
    held = {(player_id, ladder): bytes(key) for ladder, key in rows.values_list("ladder", "key")}
    entry_ids = sorted(held.keys() | wanted.keys())
    for start in range(0, len(entry_ids), _ROWS_AT_ONCE):
        some = entry_ids[start : start + _ROWS_AT_ONCE]
        rows.filter(ladder__in=[entry[1] for entry in some if entry not in wanted]).delete()
        _move({e: held[e] for e in some if e in held}, {e: wanted[e] for e in some if e in wanted}, now)


def _move(old: dict[_EntryId, bytes], new: dict[_EntryId, Mark], now: datetime) -> None:
    """Write the new rows, and note each key that was left or taken, for ranks and for paging."""
    keys = {entry: mark.key for entry, mark in new.items()}
    left = {entry: key for entry, key in old.items() if keys.get(entry) != key}
    taken = {entry: key for entry, key in keys.items() if old.get(entry) != key}
    sql.run_on_rows(
        _PUT,
        [(*entry, keys[entry], mark.value, mark.game_id, mark.achieved_at, mark.undos) for entry, mark in new.items()],
    )
    sql.run_on_rows(
        _SHIFT,
        [(ladder, key, change) for change, at in ((-1, left), (1, taken)) for (_, ladder), key in at.items()],
    )
    sql.run_on_rows(
        _DROP, [(*entry, key, now) for entry, key in left.items() if entry not in keys or keys[entry] > key]
    )
