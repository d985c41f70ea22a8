"""Ways in and out: guests, registering, logging in, and resetting a password."""

from typing import Annotated, Any

from django.urls import path
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import logins, resets, signup, tokens
from accounts.models import USERNAME_RULE, User
from accounts.shapes import UserShape, show_user
from duel2048.api.credentials import Email, Password, Text
from duel2048.api.resource import Resource, operation
from duel2048.common.about import about
from duel2048.lifecycle import registering


class SessionShape(Struct):
    """A signed-in player."""

    token: Annotated[str, about("Send it as `Authorization: Bearer <token>`. It lasts until revoked.")]
    user: Annotated[UserShape, about("Whose it is.")]


class RegisterBody(serializers.Serializer[Any]):
    username = Text(help_text=USERNAME_RULE, error_messages={"blank": USERNAME_RULE})
    password = Password(help_text="At least 8 characters: not common, all digits, or like the username.")
    email = Email(required=False, allow_blank=True, allow_null=True, help_text="Only for password resets.")
    # With a `default` in the description, type generators would make it a field that must be sent.
    bot = serializers.BooleanField(
        required=False, help_text="True makes a bot, for good. Bots meet only bots in the queue."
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


def _session(user: User, token: str, status: int) -> Response:
    return Response(SessionShape(token, show_user(user)), status, headers={"Cache-Control": "no-store"})


class Guest(Resource):
    @operation("create_guest", "anyone", {201: SessionShape})
    def post(self, request: Request) -> Response:
        """Play as a guest.

        The token is the guest's only key, so keep it. Registering later keeps the guest's games.
        """
        return _session(*signup.create_guest(self.address), 201)


class Register(Resource):
    @operation("register", "public", {201: SessionShape}, body=RegisterBody, refusals=("username_taken", "forbidden"))
    def post(self, request: Request) -> Response:
        """Register an account.

        With a guest's token, that guest becomes the account: it keeps its id and games, and the
        guest's token stays valid. With any other token, or none, the account is a new one.
        """
        email, bot = self.body.get("email") or "", self.body.get("bot", False)
        application = signup.vet(self.body["username"], self.body["password"], email, bot, self.address)
        return _session(*registering.register(application, self.token), 201)


class Login(Resource):
    @operation("log_in", "anyone", {200: SessionShape}, body=LoginBody, refusals=("bad_credentials", "banned"))
    def post(self, request: Request) -> Response:
        """Log in.

        Each login gives a new token, which lasts until it is revoked.
        """
        return _session(*logins.log_in(self.body["username"], self.body["password"], self.address), 200)


class Logout(Resource):
    @operation("log_out", "read", {204: None}, even_if_banned=True)
    def post(self, request: Request) -> Response:
        """Log out.

        Revokes the token that is sent, and closes its sockets. A guest cannot come back afterwards. A banned
        account may do this too.
        """
        assert self.token
        tokens.log_out(self.token)
        return Response(status=204)


class PasswordReset(Resource):
    @operation("request_password_reset", "anyone", {204: None}, body=ResetBody)
    def post(self, request: Request) -> Response:
        """Ask for a password reset by mail.

        The reply is the same whether or not the address is known.
        """
        resets.request_reset(self.body["email"], self.address)
        return Response(status=204)


class CheckPasswordReset(Resource):
    @operation("check_password_reset", "anyone", {204: None}, body=ResetCodeBody, refusals=("banned",))
    def post(self, request: Request) -> Response:
        """Check a mailed code, without using it up.

        One that is wrong, used or expired is `invalid`, so an app can say so before it asks for a new password.
        """
        resets.check_code(self.body["code"], self.address)
        return Response(status=204)


class ConfirmPasswordReset(Resource):
    @operation("confirm_password_reset", "anyone", {204: None}, body=ConfirmResetBody, refusals=("banned",))
    def post(self, request: Request) -> Response:
        """Set a new password with a mailed code.

        A code works once. All of the account's tokens are revoked, so log in next.
        """
        resets.confirm_reset(self.body["code"], self.body["new_password"], self.address)
        return Response(status=204)


urlpatterns = [
    path("auth/guest", Guest.as_view()),
    path("auth/register", Register.as_view()),
    path("auth/login", Login.as_view()),
    path("auth/logout", Logout.as_view()),
    path("auth/password-reset", PasswordReset.as_view()),
    path("auth/password-reset/check", CheckPasswordReset.as_view()),
    path("auth/password-reset/confirm", ConfirmPasswordReset.as_view()),
]
