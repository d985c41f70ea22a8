"""Which boards there are, and the order of the rows on one."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import TextChoices

from duel2048.common import days
from duel2048.common.database import sql
from duel2048.engine.board import SIZE, SIZES
from duel2048.engine.modes import CLASSIC, MODES
from duel2048.games.calendar import daily_day

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_LATEST_LADDER = "SELECT MAX(ladder) FROM leaderboard_entry WHERE ladder >= %s AND ladder < %s"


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
    WEEK = "week", "Week"
    DAY = "day", "Day"
    MONTH = "month", "Month"


_PERIODS = list(Period)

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
    def on(cls, day: date, board: Board, period: Period, *, bots: bool, variant: int = 0) -> "Ladder":
        """The one whose day, week or month holds this day."""
        first_days = {Period.DAY: day, Period.WEEK: day - timedelta(day.weekday()), Period.MONTH: day.replace(day=1)}
        return cls(board, period, first_days.get(period), bots, variant)

    @property
    def previous(self) -> "Ladder":
        if self.first_day is None:
            return self
        return self.on(self.first_day - timedelta(1), self.board, self.period, bots=self.bots, variant=self.variant)

    @property
    def number(self) -> int:
        """How rows name their ladder.

        Its digits are YYYYMMDD (none for all time), one for the period, two for the variant, three for the board and
        one for bots. A daily game's is negative.
        """
        day = self.first_day
        digits = day.year * 10_000 + day.month * 100 + day.day if day else 0
        stretch = digits * 10 + _PERIODS.index(self.period)
        number = stretch * 1_000_000 + self.variant * 10_000 + list(Board).index(self.board) * 10 + self.bots
        return -number if self.board == Board.DAILY else number

    @property
    def variant_name(self) -> str:
        variant = VARIANTS[self.board][self.variant]
        return f"{variant}x{variant}" if isinstance(variant, int) else variant


def periods_of(board: Board) -> list[Period]:
    return {Board.RATING: [Period.ALL], Board.DAILY: [Period.DAY]}.get(board, _PERIODS)


def today_on(board: Board, now: datetime) -> date:
    return daily_day(now) if board == Board.DAILY else present_day(now)


def present_day(now: datetime) -> date:
    """The host's date, unless the zone has just moved west and a later day has rows. No past board reopens."""
    today = days.day_of(now)
    first, beyond = (Ladder(Board.SCORE, Period.ALL, today + timedelta(ahead), False).number for ahead in (1, 3))
    ((latest,),) = sql.run(_LATEST_LADDER, [first, beyond])
    return date.fromisoformat(str(latest)[:8]) if latest else today


def sort_key(board: Board, value: int, achieved_at: datetime, player_id: UUID) -> bytes:
    """Sorts best first, then earliest first. No two players' keys are equal, so ranks have no ties."""
    worse = value if board == Board.FEWEST_MOVES else -value
    microseconds = (achieved_at - _EPOCH) // _MICROSECOND
    return (worse + 2**31).to_bytes(4) + microseconds.to_bytes(8) + player_id.bytes
