from typing import Annotated

from django.conf import settings
from django.urls import path
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.membership import open_to_strangers
from duel2048.api.resource import Resource, operation
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.limits import LIMITS, Limits
from duel2048.common.site import SiteShape, show_site, ways_in
from duel2048.duels import finishing
from duel2048.engine.board import SIZES
from duel2048.engine.game import UNDO_LIMIT
from duel2048.engine.rules import usual_rules
from duel2048.engine.strategies import LEVELS, Level
from duel2048.games.rules import RulesShape, server_modes, show_rules
from duel2048.lobby import tickets
from duel2048.people import reactions
from duel2048.version import VERSION


class ConfigShape(Struct):
    """This server's timings, emoji and limits."""

    duel_seconds: Annotated[int, about("How long a duel runs, unless its `rules` say otherwise.")]
    modes: Annotated[dict[str, RulesShape], about("The named rules, each with a queue of its own.")]
    sizes: Annotated[dict[str, RulesShape], about("The rules of a solo game on each size of board, by size.")]
    house_levels: Annotated[tuple[Level, ...], about("The strengths at which the house plays, weakest first.")]
    countdown_seconds: Annotated[int, about("From both players being ready to the start.")]
    ticket_seconds: Annotated[int, about("How long a place in the queue lasts unless it is renewed.")]
    rematch_seconds: Annotated[int, about("How long after the finish a rematch can be offered.")]
    pace: Annotated[
        int, about("A duel takes input `seq` once `seq <= pace + pace * seconds since starts_at`. 0 is no rule.")
    ]
    tiles_ahead: Annotated[int, about("How many tiles to come a person is told in a new duel, as a game's `ahead`.")]
    undo_limit: Annotated[int, about("The most undos in a row.")]
    reactions: Annotated[tuple[str, ...], about("The emoji that a player may send.")]
    limits: Annotated[Limits, about("Every size and rate that the server enforces.")]
    rate_limits: Annotated[bool, about("Whether `limits.rates` are enforced.")]
    password_reset: Annotated[
        bool, about("Whether the server can mail a reset link. If not, a player asks its host for one.")
    ]
    time_zone: Annotated[str, about("The IANA zone in which the daily game's and the boards' days begin.")]
    site: Annotated[SiteShape, about("The server's name, and its host's links.")]
    private: Annotated[
        bool, about("Whether all but this, the descriptions, health checks and signing in needs a token.")
    ]
    join_code: Annotated[bool, about("Whether the server is private, and a newcomer can join it with a `join_code`.")]
    oidc: Annotated[bool, about("Whether a browser can sign in through a provider, at the page `/auth/oidc`.")]
    server_time: clock.ServerTime
    server_version: Annotated[str, about("The release of duel2048 that runs here.")]


@open_to_strangers
class Config(Resource):
    @operation("get_config", "public", {200: ConfigShape}, work="play")
    def get(self, request: Request) -> Response:
        """Read this server's timings, emoji and limits.

        Compare `server_time` with the device's clock to show a duel's clock rightly.
        """
        return Response(
            ConfigShape(
                duel_seconds=settings.DUEL_SECONDS,
                modes={name: show_rules(rules) for name, rules in server_modes().items()},
                sizes={str(size): show_rules(usual_rules(size)) for size in SIZES},
                house_levels=LEVELS,
                countdown_seconds=settings.COUNTDOWN_SECONDS,
                ticket_seconds=tickets.TICKET_SECONDS,
                rematch_seconds=finishing.REMATCH_SECONDS,
                pace=settings.PACE,
                tiles_ahead=settings.TILES_AHEAD,
                undo_limit=UNDO_LIMIT,
                reactions=reactions.EMOJI,
                limits=LIMITS,
                rate_limits=settings.RATE_LIMITS,
                password_reset=settings.SENDS_MAIL,
                time_zone=settings.DAY_ZONE.key,
                site=show_site(),
                **ways_in(),
                server_time=clock.stamp(clock.now()),
                server_version=VERSION,
            )
        )


urlpatterns = [path("config", Config.as_view())]
