"""Which boards there are, and the order of the rows on one."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import TextChoices

from duel2048.engine.board import SIZE, SIZES
from duel2048.engine.modes import CLASSIC, MODES

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


# Stored ladders are numbered by the order of these two lists, so add to them only at the end.
class Board(TextChoices):
    SCORE = "score", "Score"
    SCORE_NO_UNDO = "score-no-undo", "Score without undo"
    FEWEST_MOVES = "fewest-moves", "Fewest moves to win"
    DUEL_SCORE = "duel-score", "Duel score"
    RATING = "rating", "Rating"
    DAILY = "daily", "Daily game"


class Period(TextChoices):
    ALL = "all", "All time"
    WEEK = "week", "This week"
    DAY = "day", "Today"


_PERIODS = list(Period)
NUMBERS_PER_STRETCH = 1_000_000  # the ladders of one day, or of one week, have their numbers together
FIRST_DATED_NUMBER = 10 * NUMBERS_PER_STRETCH

# A board is kept once for each of its variants, numbered in this order.
BOARD_SIZES = (SIZE, *(size for size in SIZES if size != SIZE))
VARIANTS: dict[Board, tuple[int | str, ...]] = {
    Board.SCORE: BOARD_SIZES,
    Board.SCORE_NO_UNDO: BOARD_SIZES,
    Board.FEWEST_MOVES: BOARD_SIZES,
    Board.DUEL_SCORE: MODES,
    Board.RATING: (CLASSIC,),
    Board.DAILY: (SIZE,),
}


class Ladder(NamedTuple):
    """One ranking: a board in one size or mode, over one stretch of time, of humans or of bots."""

    board: Board
    period: Period
    first_day: date | None
    bots: bool
    variant: int = 0  # a place in the board's `VARIANTS`

    @classmethod
    def at(cls, moment: datetime, board: Board, period: Period, *, bots: bool, variant: int = 0) -> "Ladder":
        if period == Period.ALL:
            return cls(board, period, None, bots, variant)
        day = moment.astimezone(UTC).date()
        return cls(board, period, day - timedelta(day.weekday()) if period == Period.WEEK else day, bots, variant)

    @property
    def number(self) -> int:
        """How rows name their ladder.

        Its digits are YYYYMMDD (none for all time), one for the period, two for the variant, three for the board and
        one for bots. A daily game's is negative, which keeps it out of the range that is pruned.
        """
        day = self.first_day
        digits = day.year * 10_000 + day.month * 100 + day.day if day else 0
        stretch = digits * 10 + _PERIODS.index(self.period)
        number = stretch * NUMBERS_PER_STRETCH + self.variant * 10_000 + list(Board).index(self.board) * 10 + self.bots
        return -number if self.board == Board.DAILY else number

    @property
    def variant_name(self) -> str:
        variant = VARIANTS[self.board][self.variant]
        return f"{variant}x{variant}" if isinstance(variant, int) else variant

    @property
    def span(self) -> tuple[datetime, datetime] | None:
        """From when, and until just before when, results count."""
        if self.first_day is None:
            return None
        start = datetime.combine(self.first_day, time(), UTC)
        return start, start + timedelta(7 if self.period == Period.WEEK else 1)


def periods_of(board: Board) -> list[Period]:
    return {Board.RATING: [Period.ALL], Board.DAILY: [Period.DAY]}.get(board, _PERIODS)


def kept_ladders(now: datetime, *, bots: bool) -> set[Ladder]:
    """Today's, and yesterday's for whoever was paging through one at midnight. Daily games' are kept for good."""
    return {
        Ladder.at(moment, board, period, bots=bots, variant=variant)
        for moment in (now, now - timedelta(1))
        for board in Board
        if board != Board.DAILY
        for variant in range(len(VARIANTS[board]))
        for period in periods_of(board)
    }


def sort_key(board: Board, value: int, achieved_at: datetime, player_id: UUID) -> bytes:
    """Sorts best first, then earliest first. No two players' keys are equal, so ranks have no ties."""
    worse = value if board == Board.FEWEST_MOVES else -value
    microseconds = (achieved_at - _EPOCH) // _MICROSECOND
    return (worse + 2**31).to_bytes(4) + microseconds.to_bytes(8) + player_id.bytes
