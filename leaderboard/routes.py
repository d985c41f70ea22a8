"""The routes of leaderboards and of players' public profiles."""

from django.db.models import F
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.fields import OneOf, Size
from duel2048.api.paging import Page, PageQuery, newest_first, next_link
from duel2048.api.resource import Resource, operation
from duel2048.engine.modes import MODES
from duel2048.play import daily
from leaderboard import rating_history, reading
from leaderboard.ladders import Board, Period
from leaderboard.profiles import ProfileShape, find_player, show_profile
from leaderboard.rating_history import RatingPointShape
from leaderboard.reading import LeaderboardRowShape, show_row


class LeaderboardQuery(PageQuery):
    period = serializers.ChoiceField(
        Period.values,
        default="all",
        help_text="Days, weeks from Monday and months are in the `time_zone` of `GET /config`.",
    )
    players = serializers.ChoiceField(["humans", "bots"], default="humans", help_text="Bots have boards of their own.")
    size = Size(help_text="For the solo boards. The default is 4.")
    mode = OneOf(MODES, help_text="For `duel-score`. The default is `classic`.")
    date = serializers.DateField(
        required=False, help_text="Gives the day, week or month that holds this date. The default is today."
    )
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

        `board` is `score`, `score-no-undo`, `fewest-moves`, `duel-score`, `rating` or `daily`; `rating` has only
        `period=all`, and `daily` only `day`. Each player has one row, their best, and the earlier of two equal values
        is ahead. `around` gives an empty list for a player with no row. Following `next` never repeats a player: one
        who moves meanwhile may be left out instead, so a page can be short and its ranks can skip.
        """
        query = self.query
        ladder = reading.find_ladder(
            board,
            Period(query["period"]),
            bots=query["players"] == "bots",
            size=query.get("size"),
            mode=query.get("mode"),
            day=query.get("date"),
        )
        if ladder.board == Board.DAILY:
            daily.settle_overdue(daily=ladder.first_day)
        page = reading.read(ladder, query["limit"], cursor=query.get("cursor"), around=query.get("around"))
        link = page.next and next_link(request, str(page.next), without=["around"])
        return Response(Page([show_row(row, ladder.board) for row in page.rows], link))


class Profile(Resource):
    tag = "Accounts"

    @operation("get_user", "public", {200: ProfileShape}, refusals=("not_found",))
    def get(self, request: Request, username: str) -> Response:
        """Read a player's profile.

        The username's letter case does not matter.
        """
        return Response(show_profile(find_player(username), self.token))


class Ratings(Resource):
    @operation("list_ratings", "public", {200: Page[RatingPointShape]}, query=PageQuery, refusals=("not_found",))
    def get(self, request: Request, username: str) -> Response:
        """List a player's rating after each rated duel, newest first.

        A duel that was voided or refunded is left out, and so are its points.
        """
        changes = rating_history.changes_of(find_player(username).id).annotate(created_at=F("at"))
        return Response(newest_first(self, changes, rating_history.show_points, key="duel_id"))


urlpatterns = [
    path("leaderboards/<str:board>", Leaderboard.as_view()),
    path("users/<str:username>", Profile.as_view()),
    path("users/<str:username>/ratings", Ratings.as_view()),
]
