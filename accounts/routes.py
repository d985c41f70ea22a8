"""Signing in and out, passwords, and named tokens. Registering, which can span a guest's games, is in `lifecycle`."""

from typing import Annotated, Any
from uuid import UUID

from django.urls import path
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import logins, mail, resets, signup, tokens
from accounts.membership import open_to_strangers, require_join_code
from accounts.models import User
from accounts.scopes import DEFAULT, SCOPES
from accounts.shapes import TokenShape, UserShape, show_token, show_user
from duel2048.api.fields import Email, Password, Text
from duel2048.api.paging import Page, PageQuery, newest_first
from duel2048.api.resource import Resource, operation
from duel2048.common.about import about


class SessionShape(Struct):
    """A signed-in player."""

    token: Annotated[
        str, about("Send it as `Authorization: Bearer <token>`. It lasts until revoked, or a week if from a provider.")
    ]
    user: Annotated[UserShape, about("Whose it is.")]


class JoiningBody(serializers.Serializer[Any]):
    join_code = Text(
        required=False,
        allow_null=True,
        allow_blank=True,
        max_length=200,
        help_text="A private server is `forbidden` without it. Letter case, spaces and punctuation do not matter.",
    )


class LoginBody(serializers.Serializer[Any]):
    username = Text(help_text="Letter case and surrounding spaces do not matter.")
    password = Password(help_text="Exactly as it was set.")


class ResetBody(serializers.Serializer[Any]):
    email = Email(help_text="The account's address, in any letter case.")


class ResetCodeBody(serializers.Serializer[Any]):
    code = Text(max_length=200, help_text="The part of the mailed link after the #.")


class ConfirmResetBody(ResetCodeBody):
    new_password = Password(help_text="Held to the same rules as at registration.")


def show_session(user: User, token: str, status: int) -> Response:
    return Response(SessionShape(token, show_user(user)), status, headers={"Cache-Control": "no-store"})


@open_to_strangers
class Guest(Resource):
    needs_no_body = True

    @operation("create_guest", "anyone", {201: SessionShape}, body=JoiningBody, refusals=("forbidden",), work="start")
    def post(self, request: Request) -> Response:
        """Play as a guest.

        The token is the guest's only key, so keep it. Registering later keeps the guest's games.
        """
        require_join_code(self.body.get("join_code"), self.address)
        return show_session(*signup.create_guest(self.address), 201)


@open_to_strangers
class Login(Resource):
    @operation(
        "log_in", "anyone", {200: SessionShape}, body=LoginBody, refusals=("bad_credentials", "banned"), work="password"
    )
    def post(self, request: Request) -> Response:
        """Log in.

        Each login gives a new token, which lasts until it is revoked. A banned account gets one too, as the `token`
        of its `banned` error, with which it can read its notices and appeal.

        Past `limits.tokens_per_account` logins, the one unused for longest is revoked. An unknown username is
        answered and limited just as a wrong password is.
        """
        return show_session(*logins.log_in(self.body["username"], self.body["password"], self.address), 200)


class Logout(Resource):
    @operation("log_out", "watch", {204: None}, even_if_banned=True)
    def post(self, request: Request) -> Response:
        """Log out.

        Revokes the token that is sent, and closes its sockets. A guest cannot come back afterwards. A banned
        account may do this too.
        """
        assert self.sent_token
        tokens.log_out(self.sent_token)
        return Response(status=204)


@open_to_strangers
class PasswordReset(Resource):
    @operation("request_password_reset", "anyone", {204: None}, body=ResetBody)
    def post(self, request: Request) -> Response:
        """Ask for a password reset by mail.

        The reply is the same whether or not the address is known. No mail is sent unless the server's config has
        `password_reset`.
        """
        mail.request_reset(self.body["email"], self.address)
        return Response(status=204)


@open_to_strangers
class CheckPasswordReset(Resource):
    @operation("check_password_reset", "anyone", {204: None}, body=ResetCodeBody, refusals=("banned",))
    def post(self, request: Request) -> Response:
        """Check a mailed code, without using it up.

        One that is wrong, used or expired is `invalid`, so an app can say so before it asks for a new password.
        """
        resets.check_code(self.body["code"], self.address)
        return Response(status=204)


@open_to_strangers
class ConfirmPasswordReset(Resource):
    @operation(
        "confirm_password_reset", "anyone", {204: None}, body=ConfirmResetBody, refusals=("banned",), work="password"
    )
    def post(self, request: Request) -> Response:
        """Set a new password with a mailed code.

        A code works once, but the same request is safe to repeat. All of the account's tokens are revoked, so log
        in next.
        """
        resets.confirm_reset(self.body["code"], self.body["new_password"], self.address)
        return Response(status=204)


class NewTokenShape(TokenShape):
    """A named token that was just made."""

    token: Annotated[str, about("The secret. It is never shown again.")]


class NewTokenBody(serializers.Serializer[Any]):
    name = Text(max_length=100, help_text="To tell it from your other tokens.")
    scopes = serializers.ListField(
        child=serializers.ChoiceField(
            SCOPES, error_messages={"invalid_choice": f"Each is one of {', '.join(SCOPES)}."}
        ),
        required=False,
        allow_null=True,
        max_length=20,
        help_text="What it may do. The default is `play`, and each but `watch` includes `read`. `moderate` is for "
        "moderators.",
    )


class Tokens(Resource):
    tag = "Accounts"

    @operation("list_tokens", "owner", {200: Page[TokenShape]}, query=PageQuery)
    def get(self, request: Request) -> Response:
        """List your named tokens, and those of the apps that you have let in.

        `last_used_at` can be up to an hour behind.
        """
        return Response(newest_first(self, tokens.named(self.player), lambda rows: list(map(show_token, rows))))

    @operation("create_token", "owner", {201: NewTokenShape}, body=NewTokenBody, refusals=("limit_reached",))
    def post(self, request: Request) -> Response:
        """Make a named token for a bot or an app.

        It acts as you within its `scopes`, but cannot change, export or delete the account or its tokens. It is
        shown only once.
        """
        scopes = self.body.get("scopes")
        token, secret = tokens.issue_named(self.caller, self.body["name"], DEFAULT if scopes is None else scopes)
        reply = NewTokenShape(**asdict(show_token(token)), token=secret)
        return Response(reply, 201, headers={"Cache-Control": "no-store"})


class OneToken(Resource):
    tag = "Accounts"

    @operation("revoke_token", "owner", {204: None}, refusals=("not_found",))
    def delete(self, request: Request, id: UUID) -> Response:
        """Revoke a named token, or an app's.

        Its sockets are closed with code 4401.
        """
        tokens.revoke_named(self.player, id)
        return Response(status=204)


class ChangePasswordBody(serializers.Serializer[Any]):
    old_password = Password(help_text="The present password.")
    new_password = Password(help_text="Held to the same rules as at registration.")


class MyPassword(Resource):
    tag = "Accounts"

    @operation(
        "change_password", "owner", {204: None}, body=ChangePasswordBody, refusals=("bad_credentials",), work="password"
    )
    def post(self, request: Request) -> Response:
        """Change your password.

        Revokes the account's other tokens, named ones included, and closes their sockets. Safe to repeat.
        """
        logins.change_password(self.caller, self.body["old_password"], self.body["new_password"], self.address)
        return Response(status=204)


urlpatterns = [
    path("auth/guest", Guest.as_view()),
    path("auth/login", Login.as_view()),
    path("auth/logout", Logout.as_view()),
    path("auth/password-reset", PasswordReset.as_view()),
    path("auth/password-reset/check", CheckPasswordReset.as_view()),
    path("auth/password-reset/confirm", ConfirmPasswordReset.as_view()),
    path("me/password", MyPassword.as_view()),
    path("me/tokens", Tokens.as_view()),
    path("me/tokens/<uuid:id>", OneToken.as_view()),
]
