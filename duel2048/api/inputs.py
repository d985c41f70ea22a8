from typing import Any
from uuid import UUID

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.resource import Resource, operation
from duel2048.common.limits import LIMITS
from duel2048.engine.game import ACTIONS
from duel2048.play import plain
from duel2048.play.inputs import HIGHEST_SEQ, Inputs, parse_inputs
from duel2048.play.replies import PlayedShape


class NewInputs(serializers.Serializer[Any]):
    seq = serializers.IntegerField(min_value=1, max_value=HIGHEST_SEQ, help_text="The first action's number.")
    actions = serializers.ListField(
        child=serializers.ChoiceField(ACTIONS),
        min_length=1,
        max_length=LIMITS.actions_per_input,
        help_text="Applied in order, up to the first refusal.",
    )

    def to_internal_value(self, data: dict[str, Any]) -> dict[str, Any]:
        # The socket's parser, so that both ways of sending a move take exactly the same things.
        return parse_inputs(data)._asdict()


class GameInputs(Resource):
    @operation(
        "send_inputs",
        "player",
        {200: PlayedShape},
        body=NewInputs,
        refusals=(
            "not_found", "forbidden", "seq_conflict", "game_over", "seq_gap", "not_allowed_in_duel",
            "not_started", "too_fast", "limit_reached", "paused", "nothing_to_undo", "not_paused",
        ),
    )  # fmt: skip
    def post(self, request: Request, id: UUID) -> Response:
        """Play actions in a game, solo or duel.

        The reply comes once they are committed. Actions that repeat what is stored at their numbers are
        skipped, so a request can always be sent again. They apply in order up to the first refusal: if any
        new one was applied the reply is 200 with the refusal's code in `stopped`, and otherwise it is that error.
        """
        return Response(plain.submit(id, self.player.id, Inputs(**self.body)))


urlpatterns = [path("games/<uuid:id>/inputs", GameInputs.as_view())]
