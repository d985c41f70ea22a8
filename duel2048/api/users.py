"""Players' public profiles."""

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from duel2048.api.resource import Resource, operation
from leaderboard.profiles import ProfileShape, find_player, show_profile


class Profile(Resource):
    @operation("get_user", "public", {200: ProfileShape}, refusals=("not_found",))
    def get(self, request: Request, username: str) -> Response:
        """Read a player's profile.

        The username's letter case does not matter.
        """
        return Response(show_profile(find_player(username), self.token))


urlpatterns = [path("users/<str:username>", Profile.as_view())]
