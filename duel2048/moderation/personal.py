"""What moderation holds about one player."""

from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from msgspec import Struct

from accounts.models import User
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.moderation.models import Act, Report


class ModerationActShape(Struct):
    """Something that a moderator did to the account."""

    kind: Annotated[str, about("What was done, such as `hide`, `ban` or `rename`.")]
    target: Annotated[UUID, about("The id of the user, game, duel or arena that it was done to.")]
    at: Annotated[Timestamp, about("When it was done.")]


def acts_on(user: User) -> QuerySet[Act]:
    """What was done to the player. Reasons and reports are left out, as they can name whoever complained."""
    return Act.objects.filter(player=user).exclude(kind__in=[Act.Kind.CLOSE, Act.Kind.REOPEN])


def show_act(act: Act) -> ModerationActShape:
    return ModerationActShape(act.kind, act.target, stamp(act.at))


def hand_over(guest: User, account: User) -> None:
    """The guest's solo games are being adopted, and the reports, flags and acts on them go along."""
    Act.objects.filter(player=guest, target__in=guest.games.filter(duel_id=None).values("id")).update(player=account)
    Report.objects.filter(player=guest, game__isnull=False, game__duel_id=None).update(player=account)


def forget_player(user_id: UUID) -> None:
    """The account is being deleted: its own words and its former names go. The log keeps its lines."""
    Report.objects.filter(reporter_id=user_id).delete()
    renamings = Act.objects.filter(player_id=user_id, kind__in=[Act.Kind.RENAME, Act.Kind.RENAME_ARENA])
    renamings.update(before=None, after=None)
