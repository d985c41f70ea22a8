"""Which page of which ladder a reader asks for, and its rows as the API shows them."""

from datetime import date
from typing import Annotated
from uuid import UUID

from msgspec import Struct

from accounts.models import User
from accounts.shapes import UserShape, show_user
from duel2048.common import clock, cursors
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.errors import Refused, invalid
from duel2048.engine.board import SIZE
from duel2048.engine.modes import CLASSIC
from leaderboard import pages
from leaderboard.ladders import VARIANTS, Board, Ladder, Period, periods_of, today_on


class LeaderboardRowShape(Struct):
    """A player's best on one leaderboard."""

    rank: Annotated[int, about("From 1, with no ties: the earlier of two equal values is ahead.")]
    user: Annotated[UserShape, about("The player.")]
    value: Annotated[int, about("A score, a number of moves or a rating, as the board says.")]
    game: Annotated[
        UUID | None,
        about("The game that earned it. It has a replay: on `daily`, once the day is over. Null on `rating`."),
    ]
    achieved_at: Annotated[Timestamp, about("When it was earned.")]
    undos: Annotated[int | None, about("On `score`, how many undos the game had used by then. Null on other boards.")]


def show_row(row: pages.Row, board: Board) -> LeaderboardRowShape:
    rank, entry = row
    undos = entry.undos if board == Board.SCORE else None
    return LeaderboardRowShape(
        rank, show_user(entry.player), entry.value, entry.game_id, stamp(entry.achieved_at), undos
    )


def find_ladder(
    board: str, period: Period, *, bots: bool, size: int | None = None, mode: str | None = None, day: date | None = None
) -> Ladder:
    if board not in Board.values:
        raise Refused("not_found", f"The boards are {', '.join(Board.values)}.")
    if board == Board.DAILY and period == Period.ALL:  # the default
        period = Period.DAY
    if period not in periods_of(Board(board)):
        raise invalid("period", f"The {board} board has only `{periods_of(Board(board))[0]}`.")
    if day and period == Period.ALL:
        raise invalid("date", "A board of all time has no date. Give a `period` of `day`, `week` or `month`.")
    variants, variant = VARIANTS[Board(board)], 0
    for field, asked in (("size", size), ("mode", mode)):
        if asked in variants:
            variant = variants.index(asked)
        elif asked not in (None, SIZE, CLASSIC):
            raise invalid(field, f"There is no `{board}` board for that {field}.")
    day = day or today_on(Board(board), clock.now())
    return Ladder.on(day, Board(board), period, bots=bots, variant=variant)


def read(ladder: Ladder, limit: int, *, cursor: str | None = None, around: str | None = None) -> pages.Rows:
    """The page after `cursor`, or else the one around the player of that name, or else the top."""
    if cursor is not None:
        return pages.after(_cursor(ladder, cursor), limit)
    if around is None:
        return pages.top(ladder.number, limit)
    player = User.objects.named(around).first()
    return pages.around(ladder.number, player, limit) if player else pages.Rows([], None)


def _cursor(ladder: Ladder, text: str) -> pages.Cursor:
    """A reader who began before midnight goes on with the board that they began."""
    cursor = pages.Cursor.parse(text)
    if cursor.ladder != ladder.number and (ladder.first_day == date.min or cursor.ladder != ladder.previous.number):
        raise cursors.not_a_cursor()
    return cursor
