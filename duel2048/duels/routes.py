"""The routes of duels. The feeds look the same to every reader, and so hold no board."""

from typing import Annotated, Any
from uuid import UUID

from django.urls import path
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.fields import ALL, OneOf
from duel2048.api.paging import Page, PageQuery, newest_first
from duel2048.api.resource import Resource, operation
from duel2048.common.about import about
from duel2048.common.errors import Code
from duel2048.common.limits.lateness import ARRIVED_AT
from duel2048.duels import actions, reading, results
from duel2048.duels.shapes import DuelShape, show_duel
from duel2048.engine.board import SIZE
from duel2048.engine.modes import CLASSIC, MODES
from leaderboard.profiles import find_player

PLAYERS_ONLY: tuple[Code, ...] = ("not_found", "forbidden")


class DuelsQuery(PageQuery):
    live = serializers.BooleanField(default=False, help_text="List everyone's active quick duels instead.")
    mode = OneOf(
        [*MODES, ALL], help_text="Without it, the live list is of `classic`, and your own has every duel of size 4."
    )


class DuelList(Resource):
    """It is routed by the app that adds `POST` to it."""

    @operation("list_duels", "public", {200: Page[DuelShape]}, query=DuelsQuery, refusals=("forbidden",))
    def get(self, request: Request) -> Response:
        """List your duels, newest first, or everyone's live ones.

        Your own need a token. A duel made by an invite is never in the live list.
        """
        asked = self.query.get("mode")
        mode = None if asked == ALL else asked
        if self.query["live"]:
            duels = reading.live(mode if asked else CLASSIC)
            return Response(newest_first(self, duels, lambda rows: self._show([row.id for row in rows])))
        seats = reading.seats_taken_by(self.player.id, mode=mode, size=None if asked else SIZE)
        return Response(newest_first(self, seats, lambda rows: self._show([row.duel_id for row in rows]), "duel_id"))

    def _show(self, ids: list[UUID]) -> list[DuelShape]:
        return [show_duel(seated, self.reader_id) for seated in reading.read_many(ids)]


class OneDuel(Resource):
    @operation("get_duel", "public", {200: DuelShape}, refusals=("not_found",), work="play")
    def get(self, request: Request, id: UUID) -> Response:
        """Read a duel.

        `game` is your own if you play in it, and null otherwise.
        """
        return Response(show_duel(reading.read(id), self.reader_id))


class Ready(Resource):
    @operation("get_ready", "play", {200: DuelShape}, refusals=PLAYERS_ONLY, work="play")
    def post(self, request: Request, id: UUID) -> Response:
        """Say that you are ready.

        When both players are, the countdown starts. Until then it lapses after 30 seconds unless repeated.
        It counts from when it reached the server, however busy that is.
        """
        return Response(show_duel(actions.get_ready(id, self.player.id, ARRIVED_AT.get()), self.player.id))

    @operation("withdraw_ready", "play", {200: DuelShape}, refusals=PLAYERS_ONLY, work="play")
    def delete(self, request: Request, id: UUID) -> Response:
        """Take back being ready, while the duel still waits."""
        return Response(show_duel(actions.withdraw_ready(id, self.player.id), self.player.id))


class Resignation(Resource):
    @operation("resign", "play", {200: DuelShape}, refusals=PLAYERS_ONLY, work="play")
    def post(self, request: Request, id: UUID) -> Response:
        """Resign.

        An active duel goes to the opponent, and a waiting one is aborted. Safe to repeat.
        """
        return Response(show_duel(actions.resign(id, self.player.id), self.player.id))


class ResultsShape(Struct):
    """Finished listed duels, and where to go on from."""

    results: Annotated[list[DuelShape], about("Oldest first. Each is as it stands now, and its `game` is null.")]
    cursor: Annotated[str, about("Send it as `after` to get what follows these. It never expires.")]
    cursors: Annotated[list[str], about("The cursor after each of `results`, for a reader who may stop among them.")]


class ResultsQuery(serializers.Serializer[Any]):
    after = serializers.CharField(max_length=200, required=False, help_text="The `cursor` of an earlier reply.")
    limit = serializers.IntegerField(min_value=1, max_value=100, default=50, help_text="The most results to give.")


class PlayerDuelsQuery(PageQuery):
    against = serializers.CharField(max_length=100, required=False, help_text="A username: only duels against them.")


class Results(Resource):
    tag = "Feeds"

    @operation("list_results", "public", {200: ResultsShape}, query=ResultsQuery)
    def get(self, request: Request) -> Response:
        """Read the listed duels that have finished since a cursor.

        Each comes exactly once to a reader who always sends the last cursor that it got, however long it stops for.
        With no `after`, there are no results, and `cursor` is the present one. All modes are in it.
        Two duels that end at nearly the same moment may not be in the order of their `finished_at`.
        """
        if "after" not in self.query:
            return Response(ResultsShape([], results.present_cursor(), []))
        found = results.after(self.query["after"], self.query["limit"])
        cursor = found[-1].cursor if found else self.query["after"]
        return Response(ResultsShape(_show([each.duel_id for each in found]), cursor, [each.cursor for each in found]))


class PlayerDuels(Resource):
    tag = "Feeds"

    @operation("list_user_duels", "public", {200: Page[DuelShape]}, query=PlayerDuelsQuery, refusals=("not_found",))
    def get(self, request: Request, username: str) -> Response:
        """List a player's listed duels, newest first.

        All modes are in it, and each `game` is null.
        """
        against = find_player(self.query["against"]).id if "against" in self.query else None
        seats = reading.listed_seats(find_player(username).id, against=against)
        return Response(newest_first(self, seats, lambda rows: _show([row.duel_id for row in rows]), "duel_id"))


def _show(ids: list[UUID]) -> list[DuelShape]:
    return [show_duel(seated, None) for seated in reading.read_many(ids)]


urlpatterns = [
    path("duels/<uuid:id>", OneDuel.as_view()),
    path("duels/<uuid:id>/ready", Ready.as_view()),
    path("duels/<uuid:id>/resign", Resignation.as_view()),
    path("results", Results.as_view()),
    path("users/<str:username>/duels", PlayerDuels.as_view()),
]
