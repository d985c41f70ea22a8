"""Reversing an act is another act, which can be reversed in its turn."""

from dataclasses import replace
from datetime import datetime
from typing import Any, assert_never

from duel2048.moderation.acts import arenas, players, queue, results
from duel2048.moderation.acts.log import Kind, NotDone, Warrant
from duel2048.moderation.models import Act


def kind_needed(name: str, target: Any) -> str:
    """Reversing an act takes the permission that the act did."""
    return str(target.kind) if name == "reverse" else name


def reverse(by: Warrant, act: Act) -> Act:
    by, kind = replace(by, reverses=act), Kind(act.kind)
    match kind:
        case Kind.HIDE | Kind.RESTORE:
            return results.set_hidden(by, act.target, hidden=kind == Kind.RESTORE)
        case Kind.BAN | Kind.UNBAN:
            return players.set_ban(by, act.target, datetime.fromisoformat(act.before) if act.before else None)
        case Kind.RENAME:
            if act.before is None:
                raise NotDone("The account has been deleted.")
            return players.rename(by, act.target, act.before)
        case Kind.MARK_BOT | Kind.MARK_HUMAN:
            return players.set_bot(by, act.target, bot=kind == Kind.MARK_HUMAN)
        case Kind.VOID | Kind.REINSTATE:
            return results.set_voided(by, act.target, voided=kind == Kind.REINSTATE)
        case Kind.REFUND | Kind.RECLAIM:
            return results.reverse_refund(by, act)
        case Kind.CLOSE | Kind.REOPEN:
            return queue.set_closed(by, act.target, closed=kind == Kind.REOPEN)
        case Kind.APPOINT | Kind.DISMISS:
            return players.set_moderator(by, act.target, moderator=kind == Kind.DISMISS)
        case Kind.RENAME_ARENA:
            if act.before is None:
                raise NotDone("The host's account has been deleted, and the arena's names with it.")
            return arenas.rename(by, act.target, act.before)
        case Kind.UNLIST | Kind.RELIST:
            return arenas.set_listed(by, act.target, listed=kind == Kind.UNLIST)
        case Kind.CANCEL | Kind.UNCANCEL:
            return arenas.set_cancelled(by, act.target, cancelled=kind == Kind.UNCANCEL)
        case _:
            assert_never(kind)
