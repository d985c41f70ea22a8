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
from duel2048.moderation.models import Act, Report
from duel2048.moderation.reports import ReportShape, show_report


class ModerationActShape(Struct):
    """Something that a moderator did to the account."""

    kind: Annotated[str, about("What was done, such as `hide`, `ban` or `rename`.")]
    target: Annotated[UUID, about("The id of the user, game, duel or arena that it was done to.")]
    at: Annotated[Timestamp, about("When it was done.")]


def _acts_on(user: User) -> Iterator[ModerationActShape]:
    """Reasons and reports are left out, as they can name whoever complained."""
    acts = Act.objects.filter(player=user).exclude(kind__in=[Act.Kind.CLOSE, Act.Kind.REOPEN])
    return (ModerationActShape(act.kind, act.target, stamp(act.at)) for act in each(acts, "id"))


def _hand_over(handover: Handover) -> None:
    """Reports go along, by the guest and about it, and so do the acts on its games, which are the account's by now."""
    guest, account, _, _ = handover
    Act.objects.filter(player=guest, target__in=account.games.values("id")).update(player=account)
    about_guest = Report.objects.filter(Q(game=None) | Q(game__duel_id=None), player=guest)
    about_guest.update(player=account)
    Report.objects.filter(reporter=guest).exclude(player=account).update(reporter=account)


def _erase(user: User) -> None:
    """Its own words and its former names go. The log keeps its lines."""
    Report.objects.filter(reporter=user).delete()
    renamings = Act.objects.filter(player=user, kind__in=[Act.Kind.RENAME, Act.Kind.RENAME_ARENA])
    renamings.update(before=None, after=None)


DATA = PersonalData(
    columns={
        (Report, "reporter"): Fate.MOVES,
        (Report, "player"): Fate.MOVES_UNLESS_IN_A_DUEL,
        (Report, "partner"): Fate.NEVER,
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
        Section("moderation", list[ModerationActShape], "What moderators did to it.", _acts_on),
    ],
    erase=_erase,
    hand_over=_hand_over,
    with_games=True,
)
