"""Writing players' rows on the ladders. Callers hold the locks on the accounts."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple, TypeAlias
from uuid import UUID

from accounts.locking import can_play
from accounts.models import User
from duel2048.common.database import sql
from leaderboard.ladders import Board, Ladder, Period, kept_ladders, periods_of, sort_key
from leaderboard.models import Entry, RankDrop, Result

_EntryId: TypeAlias = tuple[UUID, int]  # a player and a ladder's number

_KEYS = "SELECT ladder, key FROM leaderboard_entry WHERE player_id IN ({rows})"
_PUT = """
    INSERT INTO leaderboard_entry (player_id, ladder, key, value, game_id, achieved_at) VALUES {rows}
    ON CONFLICT (player_id, ladder) DO UPDATE SET
        key = excluded.key, value = excluded.value,
        game_id = excluded.game_id, achieved_at = excluded.achieved_at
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

    @property
    def key(self) -> bytes:
        return sort_key(self.board, self.value, self.achieved_at, self.player.id)

    def entry_id(self, period: Period) -> _EntryId:
        ladder = Ladder.at(self.achieved_at, self.board, period, bots=self.player.bot, variant=self.variant)
        return self.player.id, ladder.number


def is_ranked(player: User, now: datetime) -> bool:
    return can_play(player, now) and not player.held


def offer(marks: Iterable[Mark], now: datetime) -> None:
    """Enter new marks wherever they beat the player's row. A rating replaces the row either way."""
    offered = {
        mark.entry_id(period): mark
        for mark in marks
        if is_ranked(mark.player, now)
        for period in periods_of(mark.board)
    }
    held = keys_of({player_id for player_id, _ in offered})
    better = {
        entry: mark
        for entry, mark in offered.items()
        if entry not in held or mark.key < held[entry] or mark.board == Board.RATING
    }
    _move({entry: held[entry] for entry in better if entry in held}, better, now)


def refresh(player: User, now: datetime) -> None:
    """Work out all of a player's rows anew, after a change to what counts."""
    played = {(Board.RATING, 0), *Result.objects.filter(player=player).values_list("board", "variant").distinct()}
    wanted = {
        (player.id, ladder.number): mark
        for ladder in kept_ladders(now, bots=player.bot)
        if (ladder.board, ladder.variant) in played and is_ranked(player, now) and (mark := _best(player, ladder))
    }
    if (Board.DAILY, 0) in played and is_ranked(player, now):
        days = Result.objects.filter(player=player, board=Board.DAILY, game__exclusions=None)
        marks = (Mark(player, Board.DAILY, day.value, day.game_id, day.achieved_at) for day in days)
        wanted |= {mark.entry_id(Period.DAY): mark for mark in marks}
    _replace_all(player.id, wanted, now)


def refresh_rating(player: User, now: datetime) -> None:
    mark = _best(player, Ladder.at(now, Board.RATING, Period.ALL, bots=player.bot))
    offer([mark] if mark else [], now)


def remove(player_id: UUID, now: datetime) -> None:
    _replace_all(player_id, {}, now)
    RankDrop.objects.filter(player_id=player_id).delete()


def _best(player: User, ladder: Ladder) -> Mark | None:
    if ladder.board == Board.RATING:
        if player.provisional:
            return None
        rated_at = player.rating_changes.order_by("-at").values_list("at", flat=True).first()
        return Mark(player, ladder.board, player.rating, None, rated_at or player.created_at)
    results = Result.objects.filter(player=player, board=ladder.board, variant=ladder.variant, game__exclusions=None)
    if ladder.span:
        results = results.filter(achieved_at__gte=ladder.span[0], achieved_at__lt=ladder.span[1])
    by_value = "value" if ladder.board == Board.FEWEST_MOVES else "-value"
    best = results.order_by(by_value, "achieved_at", "id").first()
    return Mark(player, ladder.board, best.value, best.game_id, best.achieved_at, ladder.variant) if best else None


def keys_of(player_ids: Iterable[UUID]) -> dict[_EntryId, bytes]:
    """On every ladder. Asked for one, Postgres may take a new day's to be empty, and read all of it."""
    found = sql.run_on_rows(_KEYS, [(player_id,) for player_id in player_ids])
    return {(UUID(bytes=key[-16:]), ladder): key for ladder, key in found}


def _replace_all(player_id: UUID, wanted: dict[_EntryId, Mark], now: datetime) -> None:
    held = keys_of([player_id])
    Entry.objects.filter(player_id=player_id).exclude(ladder__in=[ladder for _, ladder in wanted]).delete()
    _move(held, wanted, now)


def _move(old: dict[_EntryId, bytes], new: dict[_EntryId, Mark], now: datetime) -> None:
    """Write the new rows, and note each key that was left or taken, for ranks and for paging."""
    keys = {entry: mark.key for entry, mark in new.items()}
    left = {entry: key for entry, key in old.items() if keys.get(entry) != key}
    taken = {entry: key for entry, key in keys.items() if old.get(entry) != key}
    sql.run_on_rows(
        _PUT,
        [(*entry, keys[entry], mark.value, mark.game_id, mark.achieved_at) for entry, mark in new.items()],
    )
    sql.run_on_rows(
        _SHIFT,
        [(ladder, key, change) for change, at in ((-1, left), (1, taken)) for (_, ladder), key in at.items()],
    )
    sql.run_on_rows(
        _DROP, [(*entry, key, now) for entry, key in left.items() if entry not in keys or keys[entry] > key]
    )
