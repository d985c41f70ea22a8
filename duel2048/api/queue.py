from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.resource import Resource, operation
from duel2048.common.clock import stamp
from duel2048.duels.shapes import show_duel
from duel2048.lobby import queue
from duel2048.lobby.models import Ticket
from duel2048.lobby.shapes import MatchedShape, WaitingShape


class Queue(Resource):
    @operation("join_queue", "player", {200: WaitingShape | MatchedShape})
    def put(self, request: Request) -> Response:
        """Join the quick-match queue, or renew your ticket.

        Repeat it before `expires_at`, or every 2 seconds if you have no socket. With an unfinished duel, the
        reply is `matched` with that duel. From the third quick duel that you abort in ten minutes, it is
        `rate_limited` for a minute.
        """
        place = queue.join(self.player.id)
        if isinstance(place, Ticket):
            return Response(WaitingShape(stamp(place.expires_at)))
        return Response(MatchedShape(show_duel(place, self.player.id)))

    @operation("leave_queue", "player", {204: None, 200: MatchedShape})
    def delete(self, request: Request) -> Response:
        """Leave the queue.

        If that comes too late, the reply is `matched` with your duel.
        """
        if seated := queue.leave(self.player.id):
            return Response(MatchedShape(show_duel(seated, self.player.id)))
        return Response(status=204)


urlpatterns = [path("queue", Queue.as_view())]
