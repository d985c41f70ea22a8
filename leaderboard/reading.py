"""Which page of which ladder a reader asks for, and its rows as the API shows them."""

from typing import Annotated
from uuid import UUID

from msgspec import Struct

from accounts.models import User
from accounts.shapes import UserShape, show_user
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.errors import Refused, invalid
from duel2048.engine.board import SIZE
from duel2048.engine.modes import CLASSIC
from leaderboard import pages
from leaderboard.ladders import VARIANTS, Board, Ladder, Period, kept_ladders, periods_of


class LeaderboardRowShape(Struct):
    """A player's best on one leaderboard."""

    rank: Annotated[int, about("From 1, with no ties: the earlier of two equal values is ahead.")]
    user: Annotated[UserShape, about("The player.")]
    value: Annotated[int, about("A score, a number of moves or a rating, as the board says.")]
    game: Annotated[
        UUID | None, about("The id of the game that earned it, which has a replay. Null on the `rating` board.")
    ]
    achieved_at: Annotated[Timestamp, about("When it was earned.")]


def show_row(row: pages.Row) -> LeaderboardRowShape:
    rank, entry = row
    return LeaderboardRowShape(rank, show_user(entry.player), entry.value, entry.game_id, stamp(entry.achieved_at))


def find_ladder(board: str, period: Period, *, bots: bool, size: int | None = None, mode: str | None = None) -> Ladder:
    if board not in Board.values:
        raise Refused("not_found", f"The boards are {', '.join(Board.values)}.")
    if period not in periods_of(Board(board)):
        raise invalid("period", "The rating board has only `all`.")
    variants, variant = VARIANTS[Board(board)], 0
    for field, asked in (("size", size), ("mode", mode)):
        if asked in variants:
            variant = variants.index(asked)
        elif asked not in (None, SIZE, CLASSIC):
            raise invalid(field, f"There is no `{board}` board for that {field}.")
    return Ladder.at(clock.now(), Board(board), period, bots=bots, variant=variant)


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
    same = {
        kept.number
        for kept in kept_ladders(clock.now(), bots=ladder.bots)
        if (kept.board, kept.variant, kept.period) == (ladder.board, ladder.variant, ladder.period)
    }
    try:
        if (cursor := pages.Cursor.parse(text)).ladder in same:
            return cursor
    except ValueError:
        pass
    raise invalid("cursor", "Must come from a recent `next` link of this board.")
