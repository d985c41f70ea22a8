from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.paging import Page, PageQuery, newest_first
from duel2048.api.resource import Resource, operation
from duel2048.api.rules import OneOf, Size, WantedRules
from duel2048.common import clock
from duel2048.duels import terms
from duel2048.duels.shapes import DuelShape, show_duel
from duel2048.engine.board import SIZE
from duel2048.engine.modes import MODES
from duel2048.lobby import invites
from duel2048.lobby.shapes import InviteShape, show_invite


class NewInvite(serializers.Serializer[Any]):
    to = serializers.CharField(
        max_length=30, required=False, allow_null=True, help_text="The one username that may accept it."
    )
    mode = OneOf(MODES, allow_null=True, help_text="The rules by name. With neither this nor `rules`, `classic`.")
    rules = WantedRules(required=False, allow_null=True, help_text="Any other rules, in place of `mode`.")


class Acceptance(serializers.Serializer[Any]):
    size = Size(allow_null=True, help_text="The size of board that you are ready to draw. The default is 4.")


class Invites(Resource):
    @operation("list_invites", "read", {200: Page[InviteShape]}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """List the open invites that you host or that name you."""
        now = clock.now()
        found = invites.open_for(self.player.id, now)
        return Response(newest_first(self, found, lambda rows: [show_invite(row, now) for row in rows]))

    @operation(
        "create_invite",
        "play",
        {201: InviteShape},
        body=NewInvite,
        refusals=("own_invite", "limit_reached", "not_accepting"),
    )
    def post(self, request: Request) -> Response:
        """Make an invite to a private duel, which lasts 24 hours.

        While you have an open invite to the player named, the reply is that one if the rules are the same, and
        otherwise a new one that cancels it. For 10 minutes after they decline, it is `rate_limited`.
        """
        wanted = terms.choose(self.body.get("mode"), self.body.get("rules"))
        return Response(show_invite(invites.create(self.caller, self.body.get("to"), wanted), clock.now()), 201)


class OneInvite(Resource):
    @operation("get_invite", "public", {200: InviteShape}, refusals=("not_found",))
    def get(self, request: Request, code: str) -> Response:
        """Read an invite, which never uses it up."""
        return Response(show_invite(invites.find(code), clock.now()))

    @operation("close_invite", "play", {204: None}, refusals=("not_found", "forbidden", "invite_closed"))
    def delete(self, request: Request, code: str) -> Response:
        """Cancel an invite as its host, or decline it as the player it names."""
        invites.turn_down(code, self.player.id)
        return Response(status=204)


class InviteAcceptance(Resource):
    @operation(
        "accept_invite",
        "play",
        {200: DuelShape},
        body=Acceptance,
        refusals=(
            "not_found",
            "forbidden",
            "not_accepting",
            "own_invite",
            "invite_closed",
            "wrong_size",
            "player_busy",
            "host_busy",
        ),
    )
    def post(self, request: Request, code: str) -> Response:
        """Accept an invite.

        The duel then waits up to 10 minutes for both players to get ready. Safe to repeat.
        """
        seated = invites.accept(code, self.caller, self.body.get("size") or SIZE)
        return Response(show_duel(seated, self.player.id))


urlpatterns = [
    path("invites", Invites.as_view()),
    path("invites/<slug:code>", OneInvite.as_view()),
    path("invites/<slug:code>/accept", InviteAcceptance.as_view()),
]
