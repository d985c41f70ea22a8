"""Named tokens, for bots and apps."""

from typing import Annotated, Any
from uuid import UUID

from django.urls import path
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import tokens
from accounts.scopes import DEFAULT, SCOPES
from accounts.shapes import TokenShape, show_token
from duel2048.api.credentials import Text
from duel2048.api.paging import Page, PageQuery, newest_first
from duel2048.api.resource import Resource, operation
from duel2048.common.about import about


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
        help_text="What it may do. The default is `play`, and every token has `read`.",
    )


class Tokens(Resource):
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
        assert self.token
        scopes = self.body.get("scopes")
        token, secret = tokens.issue_named(self.token, self.body["name"], DEFAULT if scopes is None else scopes)
        reply = NewTokenShape(**asdict(show_token(token)), token=secret)
        return Response(reply, 201, headers={"Cache-Control": "no-store"})


class OneToken(Resource):
    @operation("revoke_token", "owner", {204: None}, refusals=("not_found",))
    def delete(self, request: Request, id: UUID) -> Response:
        """Revoke a named token, or an app's.

        Its sockets are closed with code 4401.
        """
        tokens.revoke_named(self.player, id)
        return Response(status=204)


urlpatterns = [
    path("me/tokens", Tokens.as_view()),
    path("me/tokens/<uuid:id>", OneToken.as_view()),
]
