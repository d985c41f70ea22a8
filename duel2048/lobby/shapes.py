"""An invite and a place in the queue, as the API shows them."""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias, cast
from uuid import UUID

from msgspec import Struct

from accounts.shapes import UserShape, show_user
from duel2048.common import links
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.events.event import Pushed
from duel2048.duels.shapes import DuelShape, Mode
from duel2048.games.rules import RulesShape, duel_rules, show_rules
from duel2048.lobby.models import Invite

Status: TypeAlias = Literal["open", "accepted", "cancelled", "declined", "expired"]


class WaitingShape(Struct, tag_field="status", tag="waiting"):
    """A ticket in the queue. No opponent yet."""

    expires_at: Annotated[Timestamp, about("When the ticket lapses, unless you join again to renew it.")]
    mode: Annotated[str | None, about("Whose queue it is in. In an arena, the arena's `mode`.")]
    arena: Annotated[UUID | None, about("The id of the arena that it is for, or null.")]
    others: Annotated[int, about("How many more wait in that queue.")]


class QueuesShape(Struct):
    """The length of every queue."""

    waiting: Annotated[dict[str, int], about("How many wait, by mode: bots if you are one, and otherwise people.")]


class MatchedShape(Struct, tag_field="status", tag="matched"):
    """The end of a wait in the queue. You have an unfinished duel."""

    duel: Annotated[DuelShape, about("That duel. If it is `waiting`, get ready next.")]


class InviteShape(Struct):
    """An offer of a private duel."""

    code: Annotated[str, about("What names it in the API. Whoever has it can accept, unless `to` is set.")]
    url: Annotated[str, about("A link for a person to open in a browser.")]
    host: Annotated[UserShape, about("Who made it.")]
    to: Annotated[UserShape | None, about("The only player who may accept it, or null for anyone.")]
    mode: Mode
    rules: Annotated[RulesShape, about("What the duel will be played by.")]
    status: Annotated[Status, about("Whether it can still be accepted.")]
    expires_at: Annotated[Timestamp, about("When it lapses.")]
    duel: Annotated[UUID | None, about("The id of the duel that it made, once accepted. Otherwise null.")]
    missed_at: Annotated[
        Timestamp | None, about("When someone last tried to accept it and got `host_busy`, to the minute. Else null.")
    ]


class InviteFrame(Pushed, tag="invite"):
    """An invite that you host or that names you changed. After a reconnect, list your invites again."""

    invite: Annotated[InviteShape, about("The whole invite.")]


def show_invite(invite: Invite, now: datetime) -> InviteShape:
    return InviteShape(
        code=invite.code,
        url=links.link_to(f"/i/{invite.code}"),
        host=show_user(invite.host),
        to=show_user(invite.to) if invite.to else None,
        mode=invite.mode or None,
        rules=show_rules(duel_rules(invite)),
        status=cast(Status, invite.status_at(now)),
        expires_at=stamp(invite.expires_at),
        duel=invite.duel_id,
        missed_at=stamp(invite.missed_at),
    )
