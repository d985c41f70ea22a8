"""The routes of follows, preferences and reactions. Blocking also closes invites, so its route is the lobby's."""

from collections.abc import Sequence
from typing import Any, get_args
from uuid import UUID

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.shapes import show_user
from duel2048.api.paging import Page, PageQuery, newest_first
from duel2048.api.resource import Resource, operation
from duel2048.duels.routes import PLAYERS_ONLY
from duel2048.people import preferences, reactions, ties
from duel2048.people.acquaintance import AcquaintanceShape, FollowingShape, show_acquaintance, show_following
from duel2048.people.models import Follow
from duel2048.people.shapes import Challenges, FollowerShape, PreferencesShape, TieShape, show_preferences, show_tie
from leaderboard.profiles import find_player


class PreferencesBody(serializers.Serializer[Any]):
    challenges = serializers.ChoiceField(
        get_args(Challenges),
        required=False,
        help_text="Who may send you an invite by name.",
        error_messages={"invalid_choice": f"Must be one of {', '.join(get_args(Challenges))}."},
    )


class Following(Resource):
    @operation("list_following", "social", {200: Page[FollowingShape]}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """List the players whom you follow, and see which friends are online or playing."""
        mine = self.player.id
        return Response(newest_first(self, ties.follows_by(mine), lambda rows: show_following(mine, rows)))


class OneFollow(Resource):
    @operation("follow", "social", {204: None}, refusals=("not_found", "forbidden", "limit_reached"))
    def put(self, request: Request, username: str) -> Response:
        """Follow a player.

        Once they follow you too, each sees when the other is online. Safe to repeat. It is `forbidden` while you
        block them, and does nothing while they block you.
        """
        ties.follow(self.player.id, find_player(username))
        return Response(status=204)

    @operation("unfollow", "social", {204: None}, refusals=("not_found",))
    def delete(self, request: Request, username: str) -> Response:
        """Stop following a player."""
        ties.unfollow(self.player.id, find_player(username).id)
        return Response(status=204)


class Followers(Resource):
    @operation("list_followers", "social", {200: Page[FollowerShape]}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """List the players who follow you."""
        return Response(newest_first(self, ties.follows_of(self.player.id), self._show))

    def _show(self, rows: Sequence[Follow]) -> list[FollowerShape]:
        friends = ties.friends_among(self.player.id, [row.user_id for row in rows])
        return [FollowerShape(show_user(row.user), row.user_id in friends) for row in rows]


class Blocks(Resource):
    @operation("list_blocks", "social", {200: Page[TieShape]}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """List the players whom you have blocked."""
        return Response(newest_first(self, ties.blocks_by(self.player.id), lambda rows: list(map(show_tie, rows))))


class Acquaintance(Resource):
    @operation("get_acquaintance", "social", {200: AcquaintanceShape}, refusals=("not_found",))
    def get(self, request: Request, username: str) -> Response:
        """Read how you stand with a player, with your head-to-head record."""
        return Response(show_acquaintance(self.player.id, find_player(username)))


class MyPreferences(Resource):
    @operation("get_preferences", "social", {200: PreferencesShape})
    def get(self, request: Request) -> Response:
        """Read your preferences."""
        return Response(show_preferences(preferences.of(self.player.id)))

    @operation("change_preferences", "social", {200: PreferencesShape}, body=PreferencesBody)
    def patch(self, request: Request) -> Response:
        """Choose who may challenge you.

        Invites that are already open stay so, and a link of your own works for whoever you give it to.
        """
        return Response(show_preferences(preferences.change(self.player.id, **self.body)))


class NewReaction(serializers.Serializer[Any]):
    emoji = serializers.CharField(max_length=20, help_text="One of the `reactions` in `GET /config`.")


class Reactions(Resource):
    tag = "Duels"

    @operation("react", "play", {204: None}, body=NewReaction, refusals=(*PLAYERS_ONLY, "duel_closed"))
    def post(self, request: Request, id: UUID) -> Response:
        """Send an emoji to the opponent and spectators, until two minutes after the end."""
        reactions.react(id, self.player.id, self.body["emoji"])
        return Response(status=204)


urlpatterns = [
    path("duels/<uuid:id>/reactions", Reactions.as_view()),
    path("me/following", Following.as_view()),
    path("me/following/<str:username>", OneFollow.as_view()),
    path("me/followers", Followers.as_view()),
    path("me/blocks", Blocks.as_view()),
    path("me/people/<str:username>", Acquaintance.as_view()),
    path("me/preferences", MyPreferences.as_view()),
]
