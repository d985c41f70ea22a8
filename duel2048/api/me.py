"""The caller's own account."""

from typing import Any

from django.http import StreamingHttpResponse
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import changes
from accounts.personal import AdoptionShape
from duel2048.api.credentials import Email, Password, Text
from duel2048.api.resource import Resource, operation
from duel2048.lifecycle.adopting import adopt
from duel2048.lifecycle.personal import ExportShape, delete_account, export
from leaderboard.profiles import ProfileShape, show_profile


class ChangeEmailBody(serializers.Serializer[Any]):
    email = Email(allow_blank=True, allow_null=True, help_text="The new address; null or empty removes it.")
    password = Password(help_text="The present password.")


class ChangePasswordBody(serializers.Serializer[Any]):
    old_password = Password(help_text="The present password.")
    new_password = Password(help_text="Held to the same rules as at registration.")


class DeleteAccountBody(serializers.Serializer[Any]):
    password = Password(required=False, allow_null=True, allow_blank=True, help_text="A guest needs none.")


class PreviewAdoptionBody(serializers.Serializer[Any]):
    guest_token = Text(max_length=200, help_text="The token that `POST /auth/guest` gave.")


class AdoptBody(PreviewAdoptionBody):
    games = serializers.BooleanField(
        default=True, help_text="With `false`, the guest keeps its name, its games and its rows, and is signed out."
    )


class Me(Resource):
    @operation("get_me", "read", {200: ProfileShape})
    def get(self, request: Request) -> Response:
        """Read your own profile.

        It has your `email`, or null if you gave none. A named token is not shown that field.
        """
        return Response(show_profile(self.player, self.token))

    @operation("change_email", "owner", {200: ProfileShape}, body=ChangeEmailBody, refusals=("bad_credentials",))
    def patch(self, request: Request) -> Response:
        """Change your email.

        A guest has none, and is refused with `forbidden`.
        """
        assert self.token
        user = changes.change_email(self.token, self.body["email"] or "", self.body["password"], self.address)
        return Response(show_profile(user, self.token))

    @operation(
        "delete_account",
        "owner",
        {204: None},
        body=DeleteAccountBody,
        refusals=("bad_credentials",),
        even_if_banned=True,
    )
    def delete(self, request: Request) -> Response:
        """Delete your account, for good.

        An unfinished duel is resigned. Your solo games, leaderboard rows and tokens go, and your username
        is free again. Opponents keep their duels, against a `deleted` player. A banned account may do this too.
        """
        assert self.token
        delete_account(self.token, self.body.get("password"), self.address)
        return Response(status=204)


class MyAdoption(Resource):
    @operation("adopt_guest", "owner", {200: ProfileShape}, body=AdoptBody, refusals=("player_busy",))
    def post(self, request: Request) -> Response:
        """Bring what a guest has into your registered account.

        Its solo and daily games come, with their leaderboard rows and statistics, and so do its rows in arenas, its
        invites, follows and blocks. Its apps are shut out, and it is deleted; opponents keep their duels against it.
        It is `player_busy` while the guest is in a duel. Safe to repeat.
        """
        assert self.token
        adopt(self.token, self.body["guest_token"], games=self.body["games"])
        return Response(show_profile(self.player, self.token))


class MyAdoptionPreview(Resource):
    @operation("preview_adoption", "owner", {200: AdoptionShape}, body=PreviewAdoptionBody)
    def post(self, request: Request) -> Response:
        """Count what adopting a guest would bring.

        It changes nothing. Once you have adopted that guest, it counts what came.
        """
        assert self.token
        return Response(adopt(self.token, self.body["guest_token"], preview=True))


class MyExport(Resource):
    @operation("export_account", "owner", {200: ExportShape}, even_if_banned=True)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Export all of your account's data.

        Each of `games` that has its `seed` is also a replay, which `duel2048 verify` can check. A banned
        account may do this too.
        """
        headers = {
            "Content-Disposition": 'attachment; filename="duel2048-export.json"',
            "Cache-Control": "no-store",
        }
        return StreamingHttpResponse(export(self.player), "application/json", headers=headers)


class MyPassword(Resource):
    @operation("change_password", "owner", {204: None}, body=ChangePasswordBody, refusals=("bad_credentials",))
    def post(self, request: Request) -> Response:
        """Change your password.

        Revokes the account's other tokens, named ones included, and closes their sockets.
        """
        assert self.token
        changes.change_password(self.token, self.body["old_password"], self.body["new_password"], self.address)
        return Response(status=204)


urlpatterns = [
    path("me", Me.as_view()),
    path("me/adopt", MyAdoption.as_view()),
    path("me/adopt/preview", MyAdoptionPreview.as_view()),
    path("me/export", MyExport.as_view()),
    path("me/password", MyPassword.as_view()),
]
