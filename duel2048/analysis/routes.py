"""The routes of a game's analysis, and of a player's accuracy over time."""

from itertools import islice
from uuid import UUID

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.analysis import asking, judged_moves, trend
from duel2048.analysis.shapes import (
    AnalysisPendingShape,
    AnalysisShape,
    GameAccuracyShape,
    JudgedShape,
    show_accuracy,
    show_analysis,
    show_judged,
)
from duel2048.api.paging import Page, PageQuery, next_link
from duel2048.api.resource import Resource, operation
from duel2048.common import cursors
from duel2048.engine.analysis.models import model_for
from duel2048.play import access
from leaderboard.profiles import find_player

RETRY_AFTER_MS = 400


class MovesQuery(PageQuery):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=50, help_text="Rows in a page.")


def _pending(game_id: UUID) -> Response:
    return Response(AnalysisPendingShape(game_id, RETRY_AFTER_MS), 202, headers={"Retry-After": "1"})


class GameAnalysis(Resource):
    @operation(
        "get_analysis",
        "public",
        {200: AnalysisShape, 202: AnalysisPendingShape},
        refusals=("not_found", "not_finished"),
        work="heavy",
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Read a game's analysis.

        The first request starts it, and the reply is 202, with `Retry-After`, until it is ready.
        It is refused exactly when the game's replay is.
        """
        game = access.find(id)
        if (analysis := asking.await_analysis(game)) is None:
            return _pending(id)
        return Response(show_analysis(id, analysis.model, asking.totals_of(analysis)))


class JudgedMoves(Resource):
    @operation(
        "list_judged_moves",
        "public",
        {200: Page[JudgedShape], 202: AnalysisPendingShape},
        query=MovesQuery,
        refusals=("not_found", "not_finished"),
        work="heavy",
    )
    def get(self, request: Request, id: UUID) -> Response:
        """List a game's moves, each judged, oldest first.

        Blocked slides and moves that were undone are left out. It waits, and is refused, as the analysis is.
        """
        [after] = cursors.read(self.query["cursor"], int) if "cursor" in self.query else [0]
        game, limit = access.find(id), self.query["limit"]
        if (analysis := asking.await_analysis(game)) is None:
            return _pending(id)
        moves = list(islice(judged_moves.read(analysis, model_for(game.size), after), limit + 1))
        link = next_link(request, cursors.write(moves[limit - 1].seq)) if len(moves) > limit else None
        return Response(Page([show_judged(move) for move in moves[:limit]], link))


class Accuracy(Resource):
    @operation("list_accuracy", "public", {200: Page[GameAccuracyShape]}, refusals=("not_found",), work="heavy")
    def get(self, request: Request, username: str) -> Response:
        """List the accuracy of a player's latest games, newest first.

        There is one page, of up to 30 games that have a replay and at least 20 moves. The player is shown games of
        every kind, and anyone else only listed duels. Asking starts the analysis of those that have none.
        """
        games = trend.latest_games(find_player(username).id, self.reader_id)
        totals = asking.totals_of_games(games)
        return Response(Page([show_accuracy(game, totals.get(game.id)) for game in games], None))


urlpatterns = [
    path("games/<uuid:id>/analysis", GameAnalysis.as_view()),
    path("games/<uuid:id>/analysis/moves", JudgedMoves.as_view()),
    path("users/<str:username>/accuracy", Accuracy.as_view()),
]
