"""Listed duels, for programs that follow the server. They look the same to every reader, and so hold no board."""

from typing import Annotated, Any
from uuid import UUID

from django.urls import path
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.paging import Page, PageQuery, newest_first
from duel2048.api.resource import Resource, operation
from duel2048.common.about import about
from duel2048.duels import listing, reading, results
from duel2048.duels.shapes import DuelShape, show_duel
from leaderboard.profiles import find_player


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
    @operation("list_results", "public", {200: ResultsShape}, query=ResultsQuery)
    def get(self, request: Request) -> Response:
        """Read the listed duels that have finished since a cursor.

        Each comes exactly once to a reader who always sends the last cursor that it got, however long it stops for.
        With no `after`, there are no results, and `cursor` is the present one. All modes are in it.
        """
        if "after" not in self.query:
            return Response(ResultsShape([], results.present_cursor(), []))
        found = results.after(self.query["after"], self.query["limit"])
        cursor = found[-1].cursor if found else self.query["after"]
        return Response(ResultsShape(_show([each.duel_id for each in found]), cursor, [each.cursor for each in found]))


class PlayerDuels(Resource):
    @operation("list_user_duels", "public", {200: Page[DuelShape]}, query=PlayerDuelsQuery, refusals=("not_found",))
    def get(self, request: Request, username: str) -> Response:
        """List a player's listed duels, newest first.

        All modes are in it, and each `game` is null.
        """
        against = find_player(self.query["against"]).id if "against" in self.query else None
        seats = listing.listed_seats(find_player(username).id, against=against)
        return Response(newest_first(self, seats, lambda rows: _show([row.duel_id for row in rows]), "duel_id"))


def _show(ids: list[UUID]) -> list[DuelShape]:
    return [show_duel(seated, None) for seated in reading.read_many(ids)]


urlpatterns = [path("results", Results.as_view()), path("users/<str:username>/duels", PlayerDuels.as_view())]
