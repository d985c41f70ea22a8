"""What moderation holds about one player."""

from collections.abc import Iterator
from typing import Annotated
from uuid import UUID

from django.db.models import Q
from msgspec import Struct

from accounts.models import User
from accounts.personal import Fate, Handover, PersonalData, Section
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.streaming import each
from duel2048.moderation import holds, hosts
from duel2048.moderation.models import Act, Case, Notice
from duel2048.moderation.notices import NoticeShape, show_notice
from duel2048.moderation.reports import AppealShape, ReportShape, show_appeal, show_report


class ModerationActShape(Struct):
    """Something that a moderator did to the account."""

    kind: Annotated[str, about("What was done, such as `hide`, `ban` or `rename`.")]
    target: Annotated[UUID, about("The id of the user, game, duel or arena that it was done to.")]
    at: Annotated[Timestamp, about("When it was done.")]


class VoidShape(Struct):
    """A duel that the account voided, as an arena's host."""

    duel: Annotated[UUID, about("The duel's id.")]
    reason: Annotated[str, about("What it wrote for the moderators.")]
    at: Annotated[Timestamp, about("When it was done.")]


def _voids_by(user: User) -> Iterator[VoidShape]:
    for act in each(hosts.voids_by(user.id), "id"):
        yield VoidShape(act.target, act.reason.removeprefix(hosts.BY_THE_HOST).strip(), stamp(act.at))


def _acts_on(user: User) -> Iterator[ModerationActShape]:
    """Reasons and reports are left out, as they can name whoever complained."""
    acts = Act.objects.filter(player=user).exclude(kind__in=[Act.Kind.CLOSE, Act.Kind.REOPEN])
    return (ModerationActShape(act.kind, act.target, stamp(act.at)) for act in each(acts, "id"))


def _hand_over(handover: Handover) -> None:
    """Cases go along, by the guest and about it, and so do a hold, warnings and the acts on its games."""
    guest, account, _, _ = handover
    acts = Act.objects.filter(Q(target__in=account.games.values("id")) | Q(kind=Act.Kind.WARN), player=guest)
    acts.update(player=account)
    goes_along = Q(game=None) | Q(game__duel_id=None) | Q(holding=True) | Q(kind=Case.Kind.APPEAL)
    Case.objects.filter(goes_along, player=guest).update(player=account)
    Case.objects.filter(reporter=guest).exclude(player=account).update(reporter=account)
    guest.notices.update(player=account)
    if account.bot:  # a hold is from the people's boards
        holds.end(account)
    for player in (guest, account):
        holds.follow_cases(player)


def _erase(user: User) -> None:
    """Its own words and its notices go, and its former names unless its last one is kept. The log keeps its lines."""
    Case.objects.filter(reporter=user).delete()
    user.notices.all().delete()  # and with them its appeals
    user.cases.update(holding=False)
    hosts.voids_by(user.id).update(reason=hosts.BY_THE_HOST)
    if not user.former_name:
        renamings = Act.objects.filter(
            player=user, kind__in=[Act.Kind.RENAME, Act.Kind.RENAME_ARENA, Act.Kind.RENAME_NICKNAME]
        )
        renamings.update(before=None, after=None)


DATA = PersonalData(
    columns={
        (Case, "reporter"): Fate.MOVES,
        (Case, "player"): Fate.MOVES_UNLESS_IN_A_DUEL,
        (Case, "partner"): Fate.STAYS,
        (Notice, "player"): Fate.MOVES,
        (Act, "author"): Fate.NEVER,
        (Act, "player"): Fate.MOVES_UNLESS_IN_A_DUEL,
        (Act, "target"): Fate.STAYS,
    },
    export=[
        Section(
            "reports",
            list[ReportShape],
            "The reports that it sent.",
            lambda user: map(show_report, each(user.reports_filed.all(), "created_at")),
        ),
        Section(
            "notices",
            list[NoticeShape],
            "What moderators told it.",
            lambda user: map(show_notice, each(user.notices.all(), "created_at")),
        ),
        Section(
            "appeals",
            list[AppealShape],
            "The appeals that it sent.",
            lambda user: map(show_appeal, each(user.cases.filter(kind=Case.Kind.APPEAL), "created_at")),
        ),
        Section("voids", list[VoidShape], "The duels that it voided in its arenas.", _voids_by),
        Section("moderation", list[ModerationActShape], "What moderators did to it.", _acts_on),
    ],
    erase=_erase,
    hand_over=_hand_over,
    with_games=True,
)
