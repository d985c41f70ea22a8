"""Routes that span a whole account: registering, its profile, adopting a guest, export and deletion."""

from typing import Any

from django.http import StreamingHttpResponse
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import logins, signup
from accounts.membership import open_to_strangers, require_join_code
from accounts.models import USERNAME_RULE
from accounts.personal import AdoptionShape
from accounts.routes import JoiningBody, SessionShape, show_session
from duel2048.api.fields import Email, Password, Text
from duel2048.api.resource import Resource, operation
from duel2048.common import links
from duel2048.lifecycle import registering
from duel2048.lifecycle.adopting import adopt
from duel2048.lifecycle.personal import ExportShape, delete_account, export
from leaderboard.profiles import ProfileShape, show_profile


class ChangeEmailBody(serializers.Serializer[Any]):
    email = Email(allow_blank=True, allow_null=True, help_text="The new address; null or empty removes it.")
    password = Password(help_text="The present password.")


class DeleteAccountBody(serializers.Serializer[Any]):
    password = Password(required=False, allow_null=True, allow_blank=True, help_text="A guest needs none.")
    confirmation = Text(
        required=False,
        allow_null=True,
        max_length=2000,
        help_text="In place of a password: what the page `/auth/oidc?confirm` ends with.",
    )


class PreviewAdoptionBody(serializers.Serializer[Any]):
    guest_token = Text(max_length=200, help_text="The token that `POST /auth/guest` gave.")


class AdoptBody(PreviewAdoptionBody):
    games = serializers.BooleanField(
        required=False, help_text="With `false`, the guest keeps its name, its games and its rows, and is signed out."
    )


class RegisterBody(JoiningBody):
    username = Text(help_text=USERNAME_RULE, error_messages={"blank": USERNAME_RULE})
    password = Password(help_text="At least 8 characters: not common, all digits, or like the username.")
    email = Email(required=False, allow_blank=True, allow_null=True, help_text="Only for password resets.")
    # With a `default` in the description, type generators would make it a field that must be sent.
    bot = serializers.BooleanField(
        required=False, help_text="True makes a bot, for good. Bots meet only bots in the queue."
    )


class NewcomerBody(serializers.Serializer[Any]):
    username = Text(help_text=USERNAME_RULE, error_messages={"blank": USERNAME_RULE})
    proof = Text(max_length=2000, help_text="What the page `/auth/oidc` ends with, for a person who has no account.")


@open_to_strangers
class Register(Resource):
    tag = "Signing in"

    @operation(
        "register",
        "public",
        {201: SessionShape},
        body=RegisterBody,
        refusals=("username_taken", "forbidden"),
        work="password",
    )
    def post(self, request: Request) -> Response:
        """Register an account.

        With a guest's token, that guest becomes the account: it keeps its id and games, and the
        guest's token stays valid. With any other token, or none, the account is a new one.
        """
        require_join_code(self.body.get("join_code"), self.address)
        email, bot = self.body.get("email") or "", self.body.get("bot", False)
        application = signup.vet(self.body["username"], self.body["password"], email, bot, self.address)
        return show_session(*registering.register(application, self.token), 201)


@open_to_strangers
class RegisterThroughProvider(Resource):
    tag = "Signing in"

    @operation(
        "register_through_provider",
        "public",
        {201: SessionShape},
        body=NewcomerBody,
        refusals=("username_taken", "forbidden"),
        work="start",
    )
    def post(self, request: Request) -> Response:
        """Finish a first sign-in through the provider.

        The server's own page calls this, and an app uses OAuth instead. It needs no join code, on a private server
        too. With a guest's token, that guest becomes the account.
        """
        proof, username = self.body["proof"], self.body["username"]
        return show_session(*registering.register_newcomer(proof, username, self.token, self.address), 201)


class Me(Resource):
    @operation("get_me", "read", {200: ProfileShape}, work="play")
    def get(self, request: Request) -> Response:
        """Read your own profile.

        It has your `email`, or null if you gave none. A named token is not shown that field.
        """
        return Response(show_profile(self.player, self.token))

    @operation(
        "change_email",
        "owner",
        {200: ProfileShape},
        body=ChangeEmailBody,
        refusals=("bad_credentials",),
        work="password",
    )
    def patch(self, request: Request) -> Response:
        """Change your email.

        A guest has none, and is refused with `forbidden`.
        """
        user = logins.change_email(self.caller, self.body["email"] or "", self.body["password"], self.address)
        return Response(show_profile(user, self.token))

    @operation(
        "delete_account",
        "owner",
        {204: None},
        body=DeleteAccountBody,
        refusals=("bad_credentials",),
        even_if_banned=True,
        work="password",
    )
    def delete(self, request: Request) -> Response:
        """Delete your account, for good.

        An unfinished duel is resigned. Your solo games, leaderboard rows and tokens go, and your username
        is free again, unless it is banned for good. Opponents keep their duels, against a `deleted` player.
        A banned account may do this too.
        """
        delete_account(self.caller, self.body.get("password"), self.address, self.body.get("confirmation"))
        return Response(status=204)


class MyAdoption(Resource):
    @operation("adopt_guest", "owner", {200: ProfileShape}, body=AdoptBody, refusals=("player_busy",))
    def post(self, request: Request) -> Response:
        """Bring what a guest has into your registered account.

        Its solo and daily games come, with their leaderboard rows and statistics, and so do its rows in arenas, its
        invites, follows and blocks. Its apps are shut out, and it is deleted; opponents keep their duels against it.
        It is `player_busy` while the guest is in a duel. Safe to repeat.
        """
        adopt(self.caller, self.body["guest_token"], games=self.body.get("games", True))
        return Response(show_profile(self.player, self.token))


class MyAdoptionPreview(Resource):
    @operation("preview_adoption", "owner", {200: AdoptionShape}, body=PreviewAdoptionBody)
    def post(self, request: Request) -> Response:
        """Count what adopting a guest would bring.

        It changes nothing. Once you have adopted that guest, it counts what came.
        """
        return Response(adopt(self.caller, self.body["guest_token"], preview=True))


class MyExport(Resource):
    @operation("export_account", "owner", {200: ExportShape}, even_if_banned=True, work="export")
    def get(self, request: Request) -> StreamingHttpResponse:
        """Export all of your account's data.

        Each of `games` that has its `seed` is also a replay, which `duel2048 verify` can check. A banned
        account may do this too.
        """
        headers = {
            "Content-Disposition": 'attachment; filename="duel2048-export.json"',
            "Cache-Control": "no-store",
        }
        pieces = (links.complete_reply(piece, request) for piece in export(self.player))
        return StreamingHttpResponse(pieces, "application/json", headers=headers)


urlpatterns = [
    path("auth/register", Register.as_view()),
    path("auth/oidc/register", RegisterThroughProvider.as_view()),
    path("me", Me.as_view()),
    path("me/adopt", MyAdoption.as_view()),
    path("me/adopt/preview", MyAdoptionPreview.as_view()),
    path("me/export", MyExport.as_view()),
]
