"""A line of the log, in words and as the API shows it."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import Struct

from accounts.models import FOR_GOOD
from accounts.shapes import UserShape, show_user
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.moderation.cases import FormerName
from duel2048.moderation.models import Act

Kind = Act.Kind


class ActShape(Struct):
    """One line of the moderators' log."""

    id: Annotated[int, about("The line's number, by which it is reversed.")]
    act: Annotated[
        str,
        about(
            "What was done: an `act` that can be asked for; `withdraw`, `reclaim` or `hold`, which reverse `warn`, "
            "`refund` and `release`; or an administrator's `appoint` or `dismiss`."
        ),
    ]
    target: Annotated[UUID, about("The id of the game, player, duel, case or arena that it was done to.")]
    summary: Annotated[str, about("What was done, in a few words.")]
    player: Annotated[UserShape | None, about("Whom it concerns. Null for a drawn duel, or a guest since cleared.")]
    former_name: FormerName
    author: Annotated[UserShape, about("Who did it.")]
    reason: Annotated[str, about("Why, for moderators.")]
    message: Annotated[str | None, about("What was written for the player, or null.")]
    created_at: Annotated[Timestamp, about("When it was done.")]
    reverses: Annotated[int | None, about("The id of the act that it reversed, or null.")]
    reversed_by: Annotated[int | None, about("The id of the act that reversed it, or null.")]


def show_act(act: Act) -> ActShape:
    return ActShape(
        id=act.id,
        act=str(act.kind),
        target=act.target,
        summary=summary(act),
        player=show_user(act.player) if act.player else None,
        former_name=(act.player and act.player.former_name) or None,
        author=show_user(act.author),
        reason=act.reason,
        message=act.message or None,
        created_at=stamp(act.at),
        reverses=act.reverses_id,
        reversed_by=act.reversed_by.id if hasattr(act, "reversed_by") else None,
    )


def summary(act: Act) -> str:
    if act.kind == Kind.BAN:
        return f"Banned {ban_length(datetime.fromisoformat(act.after))}"
    if act.kind in (Kind.RENAME, Kind.RENAME_ARENA) and act.before:
        return f"Renamed from {act.before} to {act.after}"
    if act.kind == Kind.RENAME_NICKNAME and act.before:
        return f"Changed a nickname from {act.before['name'] or 'none'} to {act.after['name'] or 'none'}"
    if act.kind in (Kind.REFUND, Kind.RECLAIM):
        points, count = act.after["points"], act.after["players"]
        opponents = f"{count:,} opponent{'s' * (count != 1)}"
        if act.kind == Kind.REFUND:
            return f"Gave {points:,} points back to {opponents}"
        return f"Took {points:,} refunded points from {opponents}"
    return act.get_kind_display()


def ban_length(until: datetime) -> str:
    return "for good" if until >= FOR_GOOD else f"until {until.day} {until:%B %Y}"
