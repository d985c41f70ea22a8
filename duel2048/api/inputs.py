from uuid import UUID

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.resource import Resource, operation
from duel2048.common.database import threads
from duel2048.play import moves
from duel2048.play.inputs import Inputs
from duel2048.play.replies import PlayedShape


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
    )  # fmt: skip
    def post(self, request: Request, id: UUID) -> Response:
        """Play actions in a game, solo or duel.

        The reply comes once they are committed. Actions that repeat what is stored at their numbers are
        skipped, so a request can always be sent again. They apply in order up to the first refusal: if any
        new one was applied the reply is 200 with the refusal's code in `stopped`, and otherwise it is that error.
        """
        return Response(threads.wait_for(moves.submit, id, self.player.id, Inputs(**self.body)))


urlpatterns = [path("games/<uuid:id>/inputs", GameInputs.as_view())]
