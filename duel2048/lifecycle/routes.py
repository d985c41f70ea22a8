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
    password = Password(
        help_text="8 to 1,024 characters: not common, all digits, or like the username or email. Spaces count, and "
        "Unicode is normalised (NFKC)."
    )
    email = Email(required=False, allow_blank=True, allow_null=True, help_text="Only for password resets.")
    # With a `default` in the description, type generators would make it a field that must be sent.
    bot = serializers.BooleanField(
        required=False, help_text="True makes a bot, which only a moderator can undo. It meets only bots in the queue."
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

        A name that reads like an existing one is `username_taken`: `I` and `l` pass for each other, `1` for either
        letter and `0` for `O`. A name is `invalid` if it could pass for a guest's, the house's or a moderator's. That
        covers one that starts with `guest` or with a name of the house, has `admin` or `moderator` at either end or
        as a word, or is a role such as `staff`, `root` or `support`, with or without a number.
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

        Its email, statistics, rating changes, preferences, follows, blocks, notices, reports and appeals go too. Its
        standings in arenas stay, with no name or nickname, and arenas that it hosts lose their names.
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

        Games with a move come even past `limits.unfinished_games`, and a hidden one stays hidden. If both played the
        same daily game, the account's is ranked and the guest's ends. A row in an arena comes with its nickname,
        unless the account has one there or is a bot among people, and a removed guest stays removed. An invite
        between the two, or one that the account has already, is closed. Follows and blocks come newest first, up to
        the account's limits, and those of the guest by others pass on too. So do reports by it or about it, except
        on a duel. Its preferences apply if the account has set none. Its duels leave the leaderboards.

        It is `invalid` for any token but the one that the guest signed in with. Unless `games` is false, it is also
        `invalid` if the guest is banned, or is marked as a bot and the account is not.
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

        It holds no hash, no token and no seed that is still secret. Nothing is sent until the file is whole, so allow
        a long timeout. A game played meanwhile may be in some lists and not in others.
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
