"""An invite and a place in the queue, as the API shows them."""

from datetime import datetime
from typing import Literal, TypeAlias, cast
from uuid import UUID

import msgspec
from django.conf import settings
from msgspec import Struct

from accounts.shapes import UserShape, show_user
from duel2048.common.clock import Timestamp, stamp
from duel2048.common.events.kinds import InviteChanged
from duel2048.duels.shapes import DuelShape
from duel2048.lobby.models import Invite

Status: TypeAlias = Literal["open", "accepted", "cancelled", "declined", "expired"]


class WaitingShape(Struct, tag_field="status", tag="waiting"):
    expires_at: Timestamp


class MatchedShape(Struct, tag_field="status", tag="matched"):
    duel: DuelShape


class InviteShape(Struct):
    code: str
    url: str
    host: UserShape
    to: UserShape | None
    status: Status
    expires_at: Timestamp
    duel: UUID | None


class InviteFrame(Struct, tag="invite"):
    invite: InviteShape


def show_invite(invite: Invite, now: datetime) -> InviteShape:
    return InviteShape(
        code=invite.code,
        url=f"{settings.PUBLIC_URL}/i/{invite.code}",
        host=show_user(invite.host),
        to=show_user(invite.to) if invite.to else None,
        status=cast(Status, invite.status_at(now)),
        expires_at=stamp(invite.expires_at),
        duel=invite.duel_id,
    )


def invite_changed(invite: Invite, now: datetime) -> InviteChanged:
    users = [invite.host_id, invite.to_id] if invite.to_id else [invite.host_id]
    return InviteChanged(users, msgspec.json.encode(InviteFrame(show_invite(invite, now))))
