from typing import Annotated, Any
from uuid import UUID

from django.urls import path
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.shapes import UserShape, show_user
from duel2048.api.paging import Page, PageQuery, next_link
from duel2048.api.resource import Resource, operation
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.errors import Refused, invalid
from leaderboard import pages
from leaderboard.ladders import Board, Ladder, Period, kept_ladders, periods_of


class LeaderboardRowShape(Struct):
    """A player's best on one leaderboard."""

    rank: Annotated[int, about("From 1, with no ties: the earlier of two equal values is ahead.")]
    user: Annotated[UserShape, about("The player.")]
    value: Annotated[int, about("A score, a number of moves or a rating, as the board says.")]
    game: Annotated[
        UUID | None, about("The id of the game that earned it, which has a replay. Null on the `rating` board.")
    ]
    achieved_at: Annotated[Timestamp, about("When it was earned.")]


class LeaderboardQuery(PageQuery):
    period = serializers.ChoiceField(Period.values, default="all", help_text="Days, and weeks from Monday, are in UTC.")
    players = serializers.ChoiceField(["humans", "bots"], default="humans", help_text="Bots have boards of their own.")
    around = serializers.CharField(
        max_length=100, required=False, help_text="A username: gives the page with that player in the middle."
    )


class Leaderboard(Resource):
    @operation(
        "get_leaderboard",
        "public",
        {200: Page[LeaderboardRowShape]},
        query=LeaderboardQuery,
        refusals=("not_found",),
    )
    def get(self, request: Request, board: str) -> Response:
        """Read a leaderboard.

        `board` is `score`, `score-no-undo`, `fewest-moves`, `duel-score` or `rating`; `rating` has only
        `period=all`. Each player has one row, their best, and the earlier of two equal values is ahead.
        `around` gives an empty list for a player with no row. Following `next` never repeats a player: one
        who moves meanwhile may be left out instead, so a page can be short and its ranks can skip.
        """
        page = _read(_ladder(board, self.query), self.query)
        rows = [
            LeaderboardRowShape(rank, show_user(row.player), row.value, row.game_id, stamp(row.achieved_at))
            for rank, row in page.rows
        ]
        return Response(Page(rows, page.next and next_link(request, str(page.next), without=["around"])))


def _ladder(board: str, query: dict[str, Any]) -> Ladder:
    if board not in Board.values:
        raise Refused("not_found", f"The boards are {', '.join(Board.values)}.")
    if query["period"] not in periods_of(Board(board)):
        raise invalid("period", "The rating board has only `all`.")
    return Ladder.at(clock.now(), Board(board), Period(query["period"]), bots=query["players"] == "bots")


def _read(ladder: Ladder, query: dict[str, Any]) -> pages.Rows:
    if "cursor" in query:
        return pages.after(_cursor(ladder, query["cursor"]), query["limit"])
    if "around" not in query:
        return pages.top(ladder.number, query["limit"])
    player = User.objects.named(query["around"]).first()
    return pages.around(ladder.number, player, query["limit"]) if player else pages.Rows([], None)


def _cursor(ladder: Ladder, text: str) -> pages.Cursor:
    """A reader who began before midnight goes on with the board that they began."""
    same = {
        kept.number
        for kept in kept_ladders(clock.now(), bots=ladder.bots)
        if (kept.board, kept.period) == (ladder.board, ladder.period)
    }
    try:
        if (cursor := pages.Cursor.parse(text)).ladder in same:
            return cursor
    except ValueError:
        pass
    raise invalid("cursor", "Must come from a recent `next` link of this board.")


urlpatterns = [path("leaderboards/<str:board>", Leaderboard.as_view())]
