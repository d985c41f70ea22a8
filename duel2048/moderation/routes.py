"""The routes of players, who report and appeal, and of moderators, who act by the admin's own functions."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import FOR_GOOD, User
from accounts.usernames import validate_username
from duel2048.api.fields import Id, OneOf, Text
from duel2048.api.paging import Page, PageQuery, newest_first, next_link, oldest_first
from duel2048.api.resource import Resource, operation
from duel2048.arenas import hosting
from duel2048.common import clock, cursors
from duel2048.common.errors import Code, Refused, invalid
from duel2048.common.limits import LIMITS
from duel2048.moderation import reports
from duel2048.moderation.acts import doing
from duel2048.moderation.acts.log import Kind, NameTaken, NotAllowed, NoTarget, NotDone, Warrant
from duel2048.moderation.acts.shapes import ActShape, show_act
from duel2048.moderation.cases import CaseShape, show_case
from duel2048.moderation.models import Act, Case
from duel2048.moderation.notices import NoticeShape, show_notice
from duel2048.moderation.reports import AppealShape, ReportShape, show_appeal, show_report
from leaderboard.profiles import find_player

_ONLY_IN_THE_ADMIN = (Kind.APPOINT, Kind.DISMISS)  # or a token could make more moderators
_ACTS = [kind.value for kind in Kind if kind not in (*_ONLY_IN_THE_ADMIN, Kind.WITHDRAW, Kind.RECLAIM, Kind.HOLD)]
_REFUSALS: tuple[Code, ...] = ("not_found", "username_taken")


class ReportBody(serializers.Serializer[Any]):
    user = Id(help_text="The id of the player to report.")
    game = Id(required=False, allow_null=True, help_text="The id of that player's game, if it is about one.")
    reason = serializers.CharField(
        max_length=LIMITS.report_reason_chars, help_text="What is wrong, in the reporter's own words."
    )


class Reports(Resource):
    @operation("create_report", "play", {201: ReportShape}, body=ReportBody)
    def post(self, request: Request) -> Response:
        """Report a player.

        The report goes to the moderators' queue, and the player is not told. You get a notice when it is closed.
        Sending the same report again while it is open gives the same one.
        """
        report = reports.file(self.player, self.body["user"], self.body.get("game"), self.body["reason"])
        return Response(show_report(report), 201)


class Notices(Resource):
    @operation("list_notices", "read", {200: Page[NoticeShape]}, query=PageQuery, even_if_banned=True)
    def get(self, request: Request) -> Response:
        """List your notices, newest first.

        They tell what moderators did to the account or its games, and how its reports and appeals ended.
        A banned account may read them too.
        """
        return Response(newest_first(self, self.player.notices.all(), lambda rows: list(map(show_notice, rows))))


class AppealBody(serializers.Serializer[Any]):
    text = Text(max_length=LIMITS.report_reason_chars, help_text="Why the decision is wrong, in your own words.")


class Appeal(Resource):
    @operation(
        "appeal_notice",
        "play",
        {201: AppealShape},
        body=AppealBody,
        refusals=("not_found", "limit_reached"),
        even_if_banned=True,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Appeal against what a notice tells of.

        It joins the moderators' queue, and another notice brings their answer. A second appeal is `limit_reached`,
        and one against any other notice that is not `appealable` is `forbidden`. A banned account may appeal too.
        """
        return Response(show_appeal(reports.appeal(self.caller, id, self.body["text"])), 201)


class CasesQuery(PageQuery):
    status = OneOf(["open", "closed"], default="open", help_text="Which cases to list.")
    player = serializers.CharField(required=False, help_text="A username, for the cases about that player only.")


class Cases(Resource):
    @operation("list_cases", "moderate", {200: Page[CaseShape]}, query=CasesQuery, refusals=("not_found",))
    def get(self, request: Request) -> Response:
        """List the cases, longest waiting first."""
        cases = Case.objects.filter(closed=self.query["status"] == "closed").select_related("player", "notice")
        if "player" in self.query:
            cases = cases.filter(player__in=_known_as(self.query["player"]))
        return Response(oldest_first(self, cases, lambda rows: list(map(show_case, rows))))


class ReverseBody(serializers.Serializer[Any]):
    reason = Text(max_length=LIMITS.report_reason_chars, help_text="Why. It goes in the log, and no player sees it.")
    message = Text(
        max_length=LIMITS.report_reason_chars,
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="For the notice of whoever is told. Without one, it says in general words what was done.",
    )


class ActBody(ReverseBody):
    act = serializers.ChoiceField(
        _ACTS, error_messages={"invalid_choice": f"Must be one of {', '.join(_ACTS)}."}, help_text="What to do."
    )
    target = Id(
        help_text="The id of a game for `hide` and `restore`, a duel for `void` and `reinstate`, a case for `close` "
        "and `reopen`, an arena for `rename_arena`, `unlist`, `relist`, `cancel` and `uncancel`, and else a player."
    )
    until = serializers.DateTimeField(
        required=False, allow_null=True, help_text="With `ban`: when it ends. Without, it is for good."
    )
    name = Text(
        required=False,
        allow_null=True,
        help_text="With `rename`, `rename_arena` and `rename_nickname`: the new name. Without, a nickname is removed.",
    )
    arena = Id(required=False, allow_null=True, help_text="With `rename_nickname`: the id of the arena.")

    def validate_until(self, until: datetime | None) -> datetime | None:
        if until and self.initial_data.get("act") != Kind.BAN:
            raise serializers.ValidationError("Only `ban` takes this.")
        if until and until <= clock.now():
            raise serializers.ValidationError("Must be in the future.")
        return until and min(until, FOR_GOOD)

    def validate_name(self, name: str | None) -> str | None:
        act = self.initial_data.get("act")
        if name and act not in (Kind.RENAME, Kind.RENAME_ARENA, Kind.RENAME_NICKNAME):
            raise serializers.ValidationError("Only an act that renames takes this.")
        if name and act == Kind.RENAME:
            validate_username(name)
        if name and act == Kind.RENAME_ARENA and not hosting.is_name(name):
            raise serializers.ValidationError(hosting.NAME_RULE)
        return name

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["act"] in (Kind.RENAME, Kind.RENAME_ARENA) and not attrs.get("name"):
            raise invalid("name", "Give the new name.")
        if (attrs["act"] == Kind.RENAME_NICKNAME) != bool(attrs.get("arena")):
            raise invalid("arena", "`rename_nickname` needs this, and no other act takes it.")
        return attrs


class ActsQuery(PageQuery):
    player = serializers.CharField(required=False, help_text="A username, for the acts that concern that player only.")


class Acts(Resource):
    @operation("list_acts", "moderate", {200: Page[ActShape]}, query=ActsQuery, refusals=("not_found",))
    def get(self, request: Request) -> Response:
        """List the log, newest first."""
        acts, limit = Act.objects.select_related("author", "player", "reversed_by"), self.query["limit"]
        if "player" in self.query:
            acts = acts.filter(player__in=_known_as(self.query["player"]))
        if "cursor" in self.query:
            acts = acts.filter(id__lt=cursors.read(self.query["cursor"], int)[0])
        found = list(acts.order_by("-id")[: limit + 1])
        link = next_link(request, cursors.write(found[limit - 1].id)) if len(found) > limit else None
        return Response(Page([show_act(act) for act in found[:limit]], link))

    @operation("create_act", "moderate", {201: ActShape}, body=ActBody, refusals=_REFUSALS)
    def post(self, request: Request) -> Response:
        """Act on a game, a player, a duel, a case or an arena.

        It takes effect at once, is logged, and sends a notice to whomever it concerns. An act that would change
        nothing is `invalid`. One on a member of staff, or in a matter of your own, is `forbidden`.
        """
        details = {field: self.body[field] for field in ("until", "name", "arena") if self.body.get(field)}
        with _as_refusals("target"):
            act = doing.do(_warrant(self), Kind(self.body["act"]), self.body["target"], **details)
        return Response(show_act(act), 201)


class Reverse(Resource):
    @operation("reverse_act", "moderate", {201: ActShape}, body=ReverseBody, refusals=_REFUSALS)
    def post(self, request: Request, id: int) -> Response:
        """Reverse an act.

        This is another act, and the log keeps both. It is `invalid` once a later act has changed the same thing.
        """
        act = Act.objects.filter(id=id).first()
        if act is None:
            raise Refused("not_found", "There is no such act.")
        if act.kind in _ONLY_IN_THE_ADMIN:
            raise Refused("forbidden", "Moderators are appointed and dismissed only in the admin.")
        with _as_refusals("id"):
            return Response(show_act(doing.reverse(_warrant(self), act)), 201)


def _known_as(username: str) -> list[User]:
    """Deleted accounts whose name was kept count too."""
    deleted = list(User.objects.once_with_outline_of(username)) if username.isprintable() else []
    return [*deleted, *User.objects.named(username)] if deleted else [find_player(username)]


def _warrant(view: Resource) -> Warrant:
    return Warrant(view.player, view.body["reason"], view.body.get("message") or "")


@contextmanager
def _as_refusals(field: str) -> Iterator[None]:
    try:
        yield
    except PermissionDenied:
        raise Refused("forbidden", "This account has no permission for that act.") from None
    except NotAllowed as why:
        raise Refused("forbidden", str(why)) from None
    except NoTarget as why:
        raise Refused("not_found", str(why)) from None
    except NameTaken as why:
        raise Refused("username_taken", str(why)) from None
    except NotDone as why:
        raise invalid(field, str(why)) from None


urlpatterns = [
    path("reports", Reports.as_view()),
    path("me/notices", Notices.as_view()),
    path("me/notices/<uuid:id>/appeal", Appeal.as_view()),
    path("moderation/cases", Cases.as_view()),
    path("moderation/acts", Acts.as_view()),
    path("moderation/acts/<int:id>/reverse", Reverse.as_view()),
]
