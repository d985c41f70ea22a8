"""What players send to the moderators: reports and appeals."""

from typing import Annotated
from uuid import UUID

from django.db import transaction
from msgspec import Struct

from accounts import tokens
from accounts.locking import lock_accounts, require_player
from accounts.models import Token, User
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.errors import Refused, invalid
from duel2048.common.limits import rates
from duel2048.games.models import Game
from duel2048.moderation import cases
from duel2048.moderation.models import Case


class ReportShape(Struct):
    """A report to the moderators."""

    id: Annotated[UUID, about("The report's id.")]
    user: Annotated[UUID, about("The id of the reported player.")]
    game: Annotated[UUID | None, about("The id of the game that it is about, or null.")]
    reason: Annotated[str, about("What the reporter wrote.")]
    created_at: Annotated[Timestamp, about("When it was first sent.")]


class AppealShape(Struct):
    """An appeal to the moderators."""

    id: Annotated[UUID, about("The id of its case.")]
    notice: Annotated[UUID, about("The id of the notice that it is against.")]
    text: Annotated[str, about("What the player wrote.")]
    created_at: Annotated[Timestamp, about("When it was sent.")]


def show_appeal(appeal: Case) -> AppealShape:
    assert appeal.notice_id
    return AppealShape(appeal.id, appeal.notice_id, appeal.reason, stamp(appeal.created_at))


def show_report(report: Case) -> ReportShape:
    return ReportShape(report.id, report.player_id, report.game_id, report.reason, stamp(report.created_at))


def file(reporter: User, player_id: UUID, game_id: UUID | None, reason: str) -> Case:
    """Repeating a report that is still open gives that one, so a retry adds nothing to the queue."""
    rates.spend("reports_per_account", reporter.id)
    with transaction.atomic():
        accounts, now = lock_accounts([reporter.id, player_id]), clock.now()
        require_player(accounts.get(reporter.id), now)
        if player_id not in accounts:
            raise invalid("user", "There is no such user.")
        if accounts[player_id].house:
            raise invalid("user", "The server plays this account. For a ghost, report the player in its `ghost_of`.")
        if game_id and not Game.objects.filter(id=game_id, player_id=player_id).exists():
            raise invalid("game", "Must be one of that user's games.")
        same = {"reporter": reporter, "player_id": player_id, "game_id": game_id, "reason": reason}
        return Case.objects.filter(closed=False, **same).first() or cases.add(Case(kind=Case.Kind.REPORT, **same))


@transaction.atomic
def appeal(caller: Token, notice_id: UUID, text: str) -> Case:
    player = tokens.lock_holder(caller, even_if_banned=True)
    notice = player.notices.filter(id=notice_id).first()
    if notice is None:
        raise Refused("not_found", "The account has no such notice.")
    if Case.objects.filter(notice=notice).exists():
        raise Refused("limit_reached", "This notice has been appealed already.")
    if not notice.appealable:
        raise Refused("forbidden", "This notice tells of nothing that still stands against you.")
    notice.appealable = False
    notice.save(update_fields=["appealable"])
    return cases.add(Case(kind=Case.Kind.APPEAL, player=player, notice=notice, game_id=notice.game_id, reason=text))
