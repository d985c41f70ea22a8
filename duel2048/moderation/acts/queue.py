"""Acts on the queue of cases, and on the holds that come from it."""

from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts
from accounts.models import User
from duel2048.moderation import holds, notices
from duel2048.moderation.acts import log
from duel2048.moderation.acts.log import Kind, NoTarget, NotDone, Warrant
from duel2048.moderation.models import Act, Case

_SANCTIONS = (
    *(Kind.HIDE, Kind.BAN, Kind.WARN, Kind.RENAME, Kind.MARK_BOT, Kind.MARK_HUMAN, Kind.VOID, Kind.REFUND),
    *(Kind.RENAME_ARENA, Kind.RENAME_NICKNAME, Kind.UNLIST, Kind.CANCEL),
)


@transaction.atomic
def set_closed(by: Warrant, case_id: UUID, *, closed: bool) -> Act:
    """Closing ends the case's hold, and answers whoever sent it."""
    named = Case.objects.filter(id=case_id).values_list("player_id", "reporter_id").first() or ()
    accounts = lock_accounts(filter(None, named))
    case = Case.objects.select_for_update().filter(id=case_id).first()
    if case is None:
        raise NoTarget("case")
    if case.player_id not in accounts:
        raise NotDone("Another account has just adopted this guest. Look at the case again.")
    if case.closed == closed:
        raise NotDone(f"The case is already {'closed' if closed else 'open'}.")
    player = accounts[case.player_id]
    act = log.write(by, Kind.CLOSE if closed else Kind.REOPEN, player.id, case.id)
    if case.holding:
        log.require_rank(by, player)
        if holds.end(player, case):
            notices.send(player, "release", by.message or holds.RELEASED)
    case.closed = closed
    case.save(update_fields=["closed"])
    if closed and case.kind == Case.Kind.APPEAL:
        notices.send(player, "appeal", by.message or _answer_appeal(case, player), game_id=case.game_id)
    elif closed and case.reporter_id in accounts:
        answer = by.message or _answer_report(case)
        notices.send(accounts[case.reporter_id], "report", answer, game_id=case.game_id)
    return act


@transaction.atomic
def release(by: Warrant, target: UUID) -> Act:
    """Put a held player back on the boards, by their id or their case's. The case stays open."""
    player = log.lock_account(by, Case.objects.filter(id=target).values_list("player_id", flat=True).first() or target)
    holding = list(player.cases.filter(holding=True).values_list("id", flat=True))
    if not holding:
        raise NotDone(f"{player} is not held.")
    act = log.write(by, Kind.RELEASE, player.id, player.id, after=list(map(str, holding)))
    holds.end(player)
    notices.tell_of(act, player, holds.RELEASED)
    return act


@transaction.atomic
def hold_again(by: Warrant, released: Act) -> Act:
    player = log.lock_account(by, released.target)
    still_open = player.cases.filter(id__in=released.after, closed=False)
    if not still_open.exists():
        raise NotDone("The case that held this player has been closed.")
    act = log.write(by, Kind.HOLD, player.id, player.id)
    still_open.update(holding=True, released=False)
    holds.begin(player, by.message)
    return act


def _answer_report(case: Case) -> str:
    """It names nobody, since the reported player may be renamed or deleted later. A host's void is no answer."""
    since = Act.objects.filter(player_id=case.player_id, at__gte=case.created_at, kind__in=_SANCTIONS, reversed_by=None)
    outcome = "has acted" if since.filter(author__is_staff=True).exists() else "took no further action"
    day = case.created_at
    return f"A moderator looked at your report of {day.day} {day:%B %Y}, and {outcome}. Thank you for sending it."


def _answer_appeal(case: Case, player: User) -> str:
    act = case.notice.act if case.notice else None
    changed = log.is_superseded(act) if act else not player.held
    return f"A moderator read your appeal, and the decision {'has been changed' if changed else 'stands'}."
