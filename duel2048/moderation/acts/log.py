"""Who may do an act, and its line in the log."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from accounts.locking import lock_accounts
from accounts.models import User
from duel2048.common import clock
from duel2048.moderation.models import Act, Notice

Kind = Act.Kind

# Each permission, with the acts that it allows. These also undo each other.
_FAMILIES = {
    "hide_games": (Kind.HIDE, Kind.RESTORE),
    "ban_players": (Kind.BAN, Kind.UNBAN),
    "warn_players": (Kind.WARN, Kind.WITHDRAW),
    "rename_players": (Kind.RENAME,),
    "mark_bots": (Kind.MARK_BOT, Kind.MARK_HUMAN),
    "void_duels": (Kind.VOID, Kind.REINSTATE),
    "refund_rating": (Kind.REFUND, Kind.RECLAIM),
    "close_cases": (Kind.CLOSE, Kind.REOPEN),
    "release_players": (Kind.RELEASE, Kind.HOLD),
    "appoint_moderators": (Kind.APPOINT, Kind.DISMISS),
    "rename_arenas": (Kind.RENAME_ARENA, Kind.RENAME_NICKNAME),
    "unlist_arenas": (Kind.UNLIST, Kind.RELIST),
    "cancel_arenas": (Kind.CANCEL, Kind.UNCANCEL),
}
_SEPARATE = (*_FAMILIES["refund_rating"], *_FAMILIES["warn_players"])
_PERMISSIONS = {kind.value: permission for permission, kinds in _FAMILIES.items() for kind in kinds}


class NotDone(Exception):
    """An act changed nothing. The message says why, to the moderator."""


class NoTarget(NotDone):
    def __init__(self, what: str) -> None:
        super().__init__(f"There is no such {what}. It may have been deleted.")


class NameTaken(NotDone):
    """Another account has the name, or one that reads like it."""


class NotAllowed(NotDone):
    """Another moderator, or an administrator, could do it."""


@dataclass(frozen=True)
class Warrant:
    """Who acts and why, and what the player is to be told."""

    author: User
    reason: str
    message: str = ""
    reverses: Act | None = None


def may(user: User, kind: str) -> bool:
    return user.is_staff and user.has_perm(f"moderation.{_PERMISSIONS[kind]}")


def lock_player(player_id: UUID) -> User:
    player = lock_accounts([player_id]).get(player_id)
    if player is None:
        raise NoTarget("player")
    if player.deleted:
        raise NotDone("The account has been deleted.")
    if player.house:
        raise NotDone("The server plays this account, and it is on no leaderboard.")
    return player


def lock_account(by: Warrant, player_id: UUID) -> User:
    """For an act on the account itself."""
    player = lock_player(player_id)
    require_rank(by, player)
    return player


def require_rank(by: Warrant, player: User) -> None:
    if player.is_staff and not by.author.is_superuser:
        raise NotAllowed("Only an administrator can do that to a member of staff.")


def require_impartial(by: Warrant, player_id: UUID | None) -> None:
    if player_id == by.author.id and not by.author.is_superuser:
        raise NotAllowed("This concerns your own account, so another moderator must decide.")


def is_superseded(act: Act) -> bool:
    """Whether a later act has changed the same thing. Each refund, and each warning, stands by itself."""
    if act.kind in _SEPARATE:
        return Act.objects.filter(reverses=act).exists()
    return _on_the_same_thing(act.kind, act.target, act.after).filter(id__gt=act.id).exists()


def _on_the_same_thing(kind: str, target: UUID, after: Any) -> QuerySet[Act]:
    acts = Act.objects.filter(target=target, kind__in=_FAMILIES[_PERMISSIONS[kind]])
    # A player has a nickname in each arena.
    return acts.filter(after__arena=after["arena"]) if kind == Kind.RENAME_NICKNAME and after else acts


def write(by: Warrant, kind: Kind, player_id: UUID | None, target: UUID, before: Any = None, after: Any = None) -> Act:
    """Call it under the act's locks and before its changes: it refuses an act that is not allowed."""
    if not may(by.author, kind):
        raise PermissionDenied
    if not by.reason.strip():
        raise NotDone("Every act needs a reason.")
    require_impartial(by, player_id)
    if by.reverses and is_superseded(by.reverses):
        raise NotDone("A later act has changed this already.")
    if kind not in _SEPARATE:
        Notice.objects.filter(act__in=_on_the_same_thing(kind, target, after)).update(appealable=False)
    elif by.reverses:
        by.reverses.notices.update(appealable=False)
    return Act.objects.create(
        at=clock.now(),
        author=by.author,
        kind=kind,
        reason=by.reason,
        message=by.message,
        player_id=player_id,
        target=target,
        before=before,
        after=after,
        reverses=by.reverses,
    )
