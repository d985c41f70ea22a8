from django.conf import settings
from django.urls import path
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.resource import Resource, operation
from duel2048.common import clock
from duel2048.common.limits import LIMITS, Limits
from duel2048.duels import finishing, reactions
from duel2048.engine.game import UNDO_LIMIT
from duel2048.lobby import queue
from duel2048.version import VERSION


class ConfigShape(Struct):
    duel_seconds: int
    countdown_seconds: int
    ticket_seconds: int
    rematch_seconds: int
    pace: int
    undo_limit: int
    reactions: tuple[str, ...]
    limits: Limits
    rate_limits: bool
    server_time: clock.Timestamp
    server_version: str


class Config(Resource):
    @operation("get_config", "public", {200: ConfigShape})
    def get(self, request: Request) -> Response:
        """Read this server's timings, emoji and limits.

        Compare `server_time` with the device's clock to show a duel's clock rightly.
        """
        return Response(
            ConfigShape(
                duel_seconds=settings.DUEL_SECONDS,
                countdown_seconds=settings.COUNTDOWN_SECONDS,
                ticket_seconds=queue.TICKET_SECONDS,
                rematch_seconds=finishing.REMATCH_SECONDS,
                pace=settings.PACE,
                undo_limit=UNDO_LIMIT,
                reactions=reactions.EMOJI,
                limits=LIMITS,
                rate_limits=settings.RATE_LIMITS,
                server_time=clock.stamp(clock.now()),
                server_version=VERSION,
            )
        )


urlpatterns = [path("config", Config.as_view())]
