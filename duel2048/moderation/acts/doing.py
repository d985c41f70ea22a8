"""An act by its name, as the admin and the API both ask for one. Reversing an act is another act."""

from dataclasses import replace
from datetime import datetime
from typing import assert_never
from uuid import UUID

from accounts.models import FOR_GOOD
from duel2048.moderation.acts import arenas, players, queue, results
from duel2048.moderation.acts.log import Kind, NotDone, Warrant
from duel2048.moderation.models import Act

_PAIRS = (
    (Kind.HIDE, Kind.RESTORE),
    (Kind.WARN, Kind.WITHDRAW),
    (Kind.MARK_BOT, Kind.MARK_HUMAN),
    (Kind.VOID, Kind.REINSTATE),
    (Kind.CLOSE, Kind.REOPEN),
    (Kind.HOLD, Kind.RELEASE),
    (Kind.APPOINT, Kind.DISMISS),
    (Kind.UNLIST, Kind.RELIST),
    (Kind.CANCEL, Kind.UNCANCEL),
)
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


def do(
    by: Warrant, kind: Kind, target: UUID, *, until: datetime = FOR_GOOD, name: str = "", arena: UUID | None = None
) -> Act:
    """`until` is for a ban, `name` for a renaming, and `arena` for that of a nickname."""
    match kind:
        case Kind.HIDE | Kind.RESTORE:
            return results.set_hidden(by, target, hidden=kind == Kind.HIDE)
        case Kind.BAN | Kind.UNBAN:
            return players.set_ban(by, target, until if kind == Kind.BAN else None)
        case Kind.WARN:
            return players.warn(by, target)
        case Kind.RENAME:
            return players.rename(by, target, name)
        case Kind.MARK_BOT | Kind.MARK_HUMAN:
            return players.set_bot(by, target, bot=kind == Kind.MARK_BOT)
        case Kind.VOID | Kind.REINSTATE:
            return results.set_voided(by, target, voided=kind == Kind.VOID)
        case Kind.REFUND:
            return results.refund_opponents(by, target)
        case Kind.CLOSE | Kind.REOPEN:
            return queue.set_closed(by, target, closed=kind == Kind.CLOSE)
        case Kind.RELEASE:
            return queue.release(by, target)
        case Kind.APPOINT | Kind.DISMISS:
            return players.set_moderator(by, target, moderator=kind == Kind.APPOINT)
        case Kind.RENAME_ARENA:
            return arenas.rename(by, target, name)
        case Kind.RENAME_NICKNAME:
            assert arena
            return players.rename_nickname(by, target, arena, name)
        case Kind.UNLIST | Kind.RELIST:
            return arenas.set_listed(by, target, listed=kind == Kind.RELIST)
        case Kind.CANCEL | Kind.UNCANCEL:
            return arenas.set_cancelled(by, target, cancelled=kind == Kind.CANCEL)
        case Kind.WITHDRAW | Kind.RECLAIM | Kind.HOLD:
            raise NotDone("This is done only by reversing another act.")
        case _:
            assert_never(kind)


def reverse(by: Warrant, act: Act) -> Act:
    by, kind = replace(by, reverses=act), Kind(act.kind)
    match kind:
        case Kind.BAN | Kind.UNBAN:
            return players.set_ban(by, act.target, datetime.fromisoformat(act.before) if act.before else None)
        case Kind.RENAME | Kind.RENAME_ARENA | Kind.RENAME_NICKNAME:
            if act.before is None:
                raise NotDone("The account has been deleted, and the former name with it.")
            if kind == Kind.RENAME_NICKNAME:
                return do(by, kind, act.target, name=act.before["name"], arena=UUID(act.before["arena"]))
            return do(by, kind, act.target, name=act.before)
        case Kind.REFUND | Kind.RECLAIM:
            return results.reverse_refund(by, act)
        case Kind.WARN:
            return players.withdraw_warning(by, act.player_id or act.target)
        case Kind.RELEASE:
            return queue.hold_again(by, act)
        case _:
            return do(by, _OPPOSITES[kind], act.target)
