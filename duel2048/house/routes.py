"""The route that makes a duel against the house or a ghost."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.fields import Id, OneOf, Size, WantedRules
from duel2048.api.resource import operation
from duel2048.common.errors import invalid
from duel2048.duels import terms
from duel2048.duels.routes import DuelList
from duel2048.duels.shapes import DuelShape, show_duel
from duel2048.engine.board import SIZE
from duel2048.engine.modes import MODES
from duel2048.engine.strategies import LEVELS
from duel2048.house import starting


class NewDuel(serializers.Serializer[Any]):
    house = OneOf(LEVELS, allow_null=True, help_text="Play the house at this level. Give either this or `ghost`.")
    mode = OneOf(MODES, allow_null=True, help_text="With `house`: the rules by name. The default is `classic`.")
    rules = WantedRules(required=False, allow_null=True, help_text="With `house`: any other rules, in place of `mode`.")
    ghost = Id(required=False, allow_null=True, help_text="Race this game of a finished duel, on its tiles and rules.")
    size = Size(allow_null=True, help_text="With `ghost`: the size of board that you are ready to draw, by default 4.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in attrs.items() if value is not None}
        if ("house" in given) == ("ghost" in given):
            raise invalid("house", "Give either `house` or `ghost`.")
        if "house" in given and "size" in given:
            raise invalid("size", "This goes with `ghost`. For the house, give `mode` or `rules`.")
        if "ghost" in given and (stray := given.keys() & {"mode", "rules"}):
            raise invalid(min(stray), "A ghost is raced by the rules of its own duel.")
        return given


class Duels(DuelList):
    @operation(
        "create_duel",
        "play",
        {201: DuelShape},
        body=NewDuel,
        refusals=("not_found", "player_busy", "not_finished", "wrong_size", "limit_reached"),
        work="start",
    )
    def post(self, request: Request) -> Response:
        """Make a duel against the house, or against the ghost of a game.

        It waits for your `ready` alone. It is unrated and unlisted, and enters no leaderboard and no statistics.

        It is not safe to repeat. After a lost reply it is `player_busy`, and the duel is the newest in
        `GET /duels?mode=all`. The opponent's progress comes up to four times a second, so one event can hold two moves.

        A ghost can be any game of a finished duel, even a hidden one or a deleted player's. A solo game is `invalid`,
        and one whose duel is under way or was aborted is `not_finished`.
        """
        body = self.body
        if "ghost" in body:
            seated = starting.race_ghost(self.player.id, self.address, body["ghost"], body.get("size", SIZE))
        else:
            seated = starting.play_house(
                self.player.id, self.address, body["house"], terms.choose(body.get("mode"), body.get("rules"))
            )
        return Response(show_duel(seated, self.player.id), 201)


urlpatterns = [path("duels", Duels.as_view())]
