"""Telling players what was done to their accounts, and what came of their reports and appeals."""

from typing import Annotated, Literal, TypeAlias, cast
from uuid import UUID

from msgspec import Struct

from accounts.models import User
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.events import topics
from duel2048.common.events.event import Pushed
from duel2048.common.events.publishing import publish
from duel2048.moderation.models import Act, Notice

NoticeKind: TypeAlias = Literal[
    "hide", "restore", "ban", "unban", "warn", "withdraw", "rename", "mark_bot", "mark_human", "void", "reinstate",
    "refund", "reclaim", "hold", "release", "rename_arena", "unlist", "relist", "cancel", "uncancel",
    "rename_nickname", "report", "appeal",
]  # fmt: skip

APPEALABLE: frozenset[NoticeKind] = frozenset((
    "hide", "ban", "warn", "rename", "mark_bot", "mark_human", "void", "hold",
    "rename_arena", "rename_nickname", "unlist", "cancel",
))  # fmt: skip


class NoticeShape(Struct):
    """A message from the moderators."""

    id: Annotated[UUID, about("The notice's id.")]
    kind: Annotated[NoticeKind, about("What it tells of.")]
    message: Annotated[str, about("What the moderator wrote for the player, or else what was done in general words.")]
    game: Annotated[UUID | None, about("The id of the game that it is about, or null.")]
    created_at: Annotated[Timestamp, about("When it was sent.")]
    appealable: Annotated[bool, about("Whether it can be appealed: once, and only while what it tells of stands.")]


class NoticeFrame(Pushed, tag="notice"):
    """The moderators have a message for you. It may be lost in a fault, and `GET /me/notices` has them all."""

    notice: Annotated[NoticeShape, about("The new notice.")]


def show_notice(notice: Notice) -> NoticeShape:
    kind = cast(NoticeKind, notice.kind)
    return NoticeShape(notice.id, kind, notice.message, notice.game_id, stamp(notice.created_at), notice.appealable)


def send(player: User, kind: NoticeKind, message: str, *, game_id: UUID | None = None, act: Act | None = None) -> None:
    """The caller holds the account's lock, so no notice outlasts its deletion."""
    if player.deleted or player.house:
        return
    notice = Notice.objects.create(
        player=player,
        kind=kind,
        message=message,
        game_id=game_id,
        act=act,
        created_at=clock.now(),
        appealable=kind in APPEALABLE,
    )
    publish(topics.account(player.id), NoticeFrame(show_notice(notice)))


def tell_of(act: Act, player: User, in_general: str, game_id: UUID | None = None) -> None:
    """In the moderator's own words, if they left a message."""
    send(player, cast(NoticeKind, str(act.kind)), act.message or in_general, game_id=game_id, act=act)
