"""The routes of games: starting, reading, playing and ending one."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.urls import path
from msgspec import structs
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import addresses
from duel2048.api.fields import ALL, OneOf, Size
from duel2048.api.paging import Page, PageQuery, newest_first
from duel2048.api.resource import Resource, operation
from duel2048.common.database import threads
from duel2048.common.errors import invalid
from duel2048.common.parsing import parse_id
from duel2048.engine.board import SIZE, SIZES
from duel2048.games.models import Game
from duel2048.games.replays import ReplayShape, encoded_replay
from duel2048.games.shapes import GameShape, show_game
from duel2048.games.state import state_of
from duel2048.play import access, daily, moves, solo
from duel2048.play.replies import PlayedShape
from duel2048.play.rules import Inputs
from leaderboard.models import Exclusion


class NewGame(serializers.Serializer[Any]):
    replace = serializers.CharField(required=False, allow_null=True, help_text="A game to end in the same step.")
    size = Size(allow_null=True, help_text="The board's width and height. The default is 4.")
    daily = serializers.BooleanField(required=False, allow_null=True, help_text="Ask for today's daily game.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("daily") and attrs.get("size") not in (None, SIZE):
            raise invalid("size", f"The daily game is of size {SIZE}.")
        if attrs.get("daily") and attrs.get("replace"):
            raise invalid("replace", "The daily game replaces no other.")
        return attrs


class GamesQuery(PageQuery):
    finished = serializers.BooleanField(required=False, help_text="`false` lists the games that can be resumed.")
    played = serializers.BooleanField(default=False, help_text="Leave out the games that have no move.")
    size = OneOf([*map(str, SIZES), ALL], default=str(SIZE), help_text="The size of board to list.")
    daily = serializers.BooleanField(default=False, help_text="List your daily games instead.")


def _show(row: Game) -> GameShape:
    return show_game(state_of(row))


def _show_own(rows: Sequence[Game]) -> list[GameShape]:
    hidden = set(Exclusion.objects.filter(game__in=rows, cause=Exclusion.Cause.HIDDEN).values_list("game", flat=True))
    return [structs.replace(_show(row), hidden=True) if row.id in hidden else _show(row) for row in rows]


class Games(Resource):
    @operation("list_games", "read", {200: Page[GameShape]}, query=GamesQuery)
    def get(self, request: Request) -> Response:
        """List your solo games, newest first."""
        size = None if self.query["size"] == ALL else int(self.query["size"])
        games = solo.listed(self.player.id, self.query.get("finished"), size, dailies=self.query["daily"])
        games = games.filter(moves__gt=0) if self.query["played"] else games
        return Response(newest_first(self, games, _show_own))

    @operation(
        "start_game",
        "play",
        {201: GameShape, 200: GameShape},
        body=NewGame,
        refusals=("not_found", "forbidden", "not_allowed_in_duel", "limit_reached"),
        work="start",
    )
    def post(self, request: Request) -> Response:
        """Start a solo game.

        Its goal is 2048, or 256 on size 3.
        With `replace`, that game ends in the same step, and repeating the request gives the same new game.

        With `daily`, it is your one game of the day: 201 the first time, and 200 from then on. Everyone has
        the same tiles, and no undo. It ends with the day, and until then has no `seed` and no replay.
        """
        if self.body.get("daily"):
            row, made = daily.start(self.player.id)
        else:
            replace = parse_id(self.body["replace"], "replace") if self.body.get("replace") else None
            row, made = solo.start(self.player.id, replace, self.body.get("size") or SIZE), True
        addresses.note(self.player.id, self.address)
        return Response(_show(row), 201 if made else 200)


class OneGame(Resource):
    @operation("get_game", "public", {200: GameShape}, refusals=("not_found", "forbidden"), work="play")
    def get(self, request: Request, id: UUID) -> Response:
        """Read a game.

        Someone else's is `forbidden` until it has a replay.
        """
        row = access.find_visible(id, self.reader_id)
        return Response(_show_own([row])[0] if row.player_id == self.reader_id else _show(row))


class GameEnd(Resource):
    @operation(
        "end_game", "play", {200: GameShape}, refusals=("not_found", "forbidden", "not_allowed_in_duel"), work="play"
    )
    def post(self, request: Request, id: UUID) -> Response:
        """End a solo game.

        Its result is `abandoned`, or `won` if it ever held the goal, and its score counts. Safe to repeat.
        """
        return Response(_show(solo.end(id, self.player.id)))


class GameReplay(Resource):
    @operation("get_replay", "public", {200: ReplayShape}, refusals=("not_found", "not_finished"), work="heavy")
    def get(self, request: Request, id: UUID) -> Response:
        """Read a game's replay, which `duel2048 verify` checks offline.

        An unfinished solo game that has won has one too, with `spawns` in place of the seed.
        A daily game has none until its day is over.
        """
        return Response(encoded_replay(access.find(id)))


class GameInputs(Resource):
    @operation(
        "send_inputs",
        "play",
        {200: PlayedShape},
        body=Inputs,
        refusals=(
            "not_found", "forbidden", "seq_conflict", "game_over", "seq_gap", "not_allowed_in_duel",
            "not_started", "too_fast", "limit_reached", "paused", "nothing_to_undo", "not_paused",
            "not_allowed_in_daily",
        ),
        work="move",
    )  # fmt: skip
    def post(self, request: Request, id: UUID) -> Response:
        """Play actions in a game, solo or duel.

        The reply comes once they are committed. Actions that repeat what is stored at their numbers are
        skipped, so a request can always be sent again. They apply in order up to the first refusal: if any
        new one was applied the reply is 200 with the refusal's code in `stopped`, and otherwise it is that error.

        A refused action takes no number. Where several refusals fit, the first of these is given: `seq_conflict`,
        `game_over`, `seq_gap`, `not_allowed_in_duel`, `not_allowed_in_daily`, `not_started`, `too_fast`,
        `limit_reached`, `paused`, and `nothing_to_undo` or `not_paused`. A repeat is recognised up to 256 numbers
        back, even after the game's end; one further back is `seq_conflict`.
        """
        return Response(threads.wait_for(moves.submit, id, self.player.id, Inputs(**self.body)))


urlpatterns = [
    path("games", Games.as_view()),
    path("games/<uuid:id>", OneGame.as_view()),
    path("games/<uuid:id>/end", GameEnd.as_view()),
    path("games/<uuid:id>/replay", GameReplay.as_view()),
    path("games/<uuid:id>/inputs", GameInputs.as_view()),
]
