"""The routes that lead into a duel, and the one that closes them all to a player."""

from typing import Any
from uuid import UUID

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import addresses
from duel2048.api.fields import OneOf, Size, WantedRules
from duel2048.api.paging import Page, PageQuery, newest_first
from duel2048.api.resource import Resource, operation
from duel2048.common import clock
from duel2048.common.errors import invalid
from duel2048.common.parsing import parse_id
from duel2048.duels import terms
from duel2048.duels.routes import PLAYERS_ONLY
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.shapes import DuelShape, show_duel
from duel2048.engine.board import SIZE
from duel2048.engine.modes import MODES
from duel2048.lobby import blocking, invites, queue, rematch, tickets
from duel2048.lobby.models import Ticket
from duel2048.lobby.shapes import InviteShape, MatchedShape, QueuesShape, WaitingShape, show_invite
from leaderboard.profiles import find_player


class NewTicket(serializers.Serializer[Any]):
    mode = OneOf(MODES, allow_null=True, help_text="Which queue. The default is `classic`.")
    arena = serializers.CharField(
        max_length=100, required=False, allow_null=True, help_text="An arena's id, in place of `mode`."
    )
    nickname = serializers.CharField(
        max_length=100,
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="With `arena`: the name to go by there, of 1 to 30 characters in any script.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("arena") and attrs.get("mode"):
            raise invalid("arena", "Give either `mode` or `arena`, not both.")
        if attrs.get("nickname") and not attrs.get("arena"):
            raise invalid("nickname", "This goes with `arena`.")
        return attrs


class Queue(Resource):
    @operation("get_queues", "public", {200: QueuesShape})
    def get(self, request: Request) -> Response:
        """Count who is waiting in each mode's queue."""
        return Response(QueuesShape(queue.lengths(bots=bool(self.token and self.token.user.bot))))

    @operation(
        "join_queue",
        "play",
        {200: WaitingShape | MatchedShape},
        body=NewTicket,
        refusals=("player_busy", "not_found", "forbidden", "arena_closed", "username_taken", "limit_reached"),
        work="start",
    )
    def put(self, request: Request) -> Response:
        """Join the quick-match queue or an arena's, or renew your ticket.

        Repeat it before `expires_at`, or every 2 seconds if you have no socket. With an unfinished duel, the
        reply is `matched` with that duel. From the third quick duel that you abort in ten minutes, it is
        `rate_limited` for a minute.

        An account has one ticket: another mode replaces it, and starts the wait again. If you name no mode and your
        unfinished duel is not of size 4, it is `player_busy`.

        With `arena`, it enters that arena, before its start too, and waits for an opponent there. Join again after
        each duel: letting the ticket go is a pause.
        """
        found: Ticket | WaitingShape | SeatedDuel
        if arena := self.body.get("arena"):
            found = tickets.arena_queues.join(self.caller, parse_id(arena, "arena"), self.body.get("nickname"))
        else:
            found = queue.join(self.caller, self.body.get("mode"))
        addresses.note(self.player.id, self.address)
        if isinstance(found, SeatedDuel):
            return Response(MatchedShape(show_duel(found, self.player.id)))
        return Response(tickets.show_waiting(found, found.mode) if isinstance(found, Ticket) else found)

    @operation("leave_queue", "play", {204: None, 200: MatchedShape}, work="play")
    def delete(self, request: Request) -> Response:
        """Leave the queue.

        If that comes too late, the reply is `matched` with your duel.
        """
        if seated := queue.leave(self.caller):
            return Response(MatchedShape(show_duel(seated, self.player.id)))
        return Response(status=204)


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
        work="start",
    )
    def post(self, request: Request, code: str) -> Response:
        """Accept an invite.

        The duel then waits up to 10 minutes for both players to get ready. Safe to repeat.
        """
        seated = invites.accept(code, self.caller, self.body.get("size") or SIZE)
        return Response(show_duel(seated, self.player.id))


class Rematch(Resource):
    tag = "Duels"

    @operation(
        "offer_rematch",
        "play",
        {200: DuelShape},
        refusals=(*PLAYERS_ONLY, "not_finished", "duel_closed", "player_busy", "limit_reached"),
        work="start",
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Offer a rematch, or accept the opponent's offer.

        The reply is the old duel. Once both want it, its `next` is a new waiting duel. The house and ghosts
        accept at once.
        """
        return Response(show_duel(rematch.offer(id, self.player.id), self.player.id))

    @operation("refuse_rematch", "play", {200: DuelShape}, refusals=(*PLAYERS_ONLY, "not_finished", "duel_closed"))
    def delete(self, request: Request, id: UUID) -> Response:
        """Withdraw your offer of a rematch, or else decline the opponent's for good."""
        return Response(show_duel(rematch.withdraw_or_decline(id, self.player.id), self.player.id))


class OneBlock(Resource):
    tag = "People"

    @operation("block", "social", {204: None}, refusals=("not_found", "limit_reached"))
    def put(self, request: Request, username: str) -> Response:
        """Block a player.

        It works both ways: no quick match, invite, rematch, reaction or follow between you. Arenas still pair you.
        They are not told. Safe to repeat.

        Follows between you end, and open invites are `cancelled`. A new invite is `not_accepting`, and a rematch is
        `duel_closed`. A duel under way goes on.
        """
        blocking.block(self.player.id, find_player(username))
        return Response(status=204)

    @operation("unblock", "social", {204: None}, refusals=("not_found",))
    def delete(self, request: Request, username: str) -> Response:
        """Lift your block of a player."""
        blocking.unblock(self.player.id, find_player(username).id)
        return Response(status=204)


urlpatterns = [
    path("duels/<uuid:id>/rematch", Rematch.as_view()),
    path("me/blocks/<str:username>", OneBlock.as_view()),
    path("queue", Queue.as_view()),
    path("invites", Invites.as_view()),
    path("invites/<slug:code>", OneInvite.as_view()),
    path("invites/<slug:code>/accept", InviteAcceptance.as_view()),
]
