"""How one player stands with another: their follows, a block, and their head-to-head record."""

from typing import Annotated
from uuid import UUID

from django.db.models import Count, Q
from msgspec import Struct

from accounts.models import User
from accounts.shapes import UserShape, show_user
from duel2048.common.about import about
from duel2048.duels import reading
from duel2048.duels.models import Duel, Seat
from duel2048.people import blocks, follows


class HeadToHeadShape(Struct):
    """Your finished duels against one player, private ones too. Voided duels do not count."""

    wins: Annotated[int, about("Those that you won.")]
    draws: Annotated[int, about("Those that nobody won.")]
    losses: Annotated[int, about("Those that they won.")]


class AcquaintanceShape(Struct):
    """How you stand with a player. It does not say whether they have blocked you."""

    user: Annotated[UserShape, about("The player.")]
    following: Annotated[bool, about("Whether you follow them.")]
    follows_you: Annotated[bool, about("Whether they follow you.")]
    blocked: Annotated[bool, about("Whether you have blocked them.")]
    record: Annotated[HeadToHeadShape, about("Your record against them.")]


def show_acquaintance(user_id: UUID, other: User) -> AcquaintanceShape:
    return AcquaintanceShape(
        user=show_user(other),
        following=follows.made_by(user_id).filter(other=other).exists(),
        follows_you=follows.made_of(user_id).filter(user=other).exists(),
        blocked=blocks.made_by(user_id).filter(other=other).exists(),
        record=head_to_head(user_id, other.id),
    )


def head_to_head(user_id: UUID, other_id: UUID) -> HeadToHeadShape:
    reading.settle_overdue_of(user_id)
    theirs = Seat.objects.filter(user_id=other_id).exclude(user_id=user_id).values("duel_id")
    met = Duel.objects.filter(seats__user_id=user_id, id__in=theirs, status=Duel.Status.FINISHED, voided=False)
    return HeadToHeadShape(
        **met.aggregate(
            wins=Count("id", filter=Q(winner_id=user_id)),
            draws=Count("id", filter=Q(winner_id=None)),
            losses=Count("id", filter=Q(winner_id=other_id)),
        )
    )
