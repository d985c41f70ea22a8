"""What a player sees of others: follows, a block, their head-to-head record, and which friends are online."""

from collections.abc import Collection, Sequence
from typing import Annotated
from uuid import UUID

from django.db.models import Count, Q
from msgspec import Struct

from accounts.models import User
from accounts.shapes import UserShape, show_user
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.duels import reading
from duel2048.duels.models import Duel, Seat
from duel2048.duels.reading import listed
from duel2048.gateway import presence
from duel2048.people import ties
from duel2048.people.models import Follow
from duel2048.people.shapes import Mutual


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
        following=ties.follows_by(user_id).filter(other=other).exists(),
        follows_you=ties.follows_of(user_id).filter(user=other).exists(),
        blocked=ties.blocks_by(user_id).filter(other=other).exists(),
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


class FollowingShape(Struct):
    """A player whom you follow."""

    user: Annotated[UserShape, about("The player.")]
    mutual: Mutual
    online: Annotated[
        bool | None, about("Whether they have a socket open, as of at most 30 seconds ago. Null unless `mutual`.")
    ]
    duel: Annotated[UUID | None, about("The id of their unfinished listed duel, if any. Null unless `mutual`.")]


def show_following(user_id: UUID, rows: Sequence[Follow]) -> list[FollowingShape]:
    friends = ties.friends_among(user_id, [row.other_id for row in rows])
    online, duels = presence.online_among(friends), _unfinished_duels(friends)
    return [
        FollowingShape(
            user=show_user(row.other),
            mutual=row.other_id in friends,
            online=row.other_id in online if row.other_id in friends else None,
            duel=duels.get(row.other_id),
        )
        for row in rows
    ]


def _unfinished_duels(user_ids: Collection[UUID]) -> dict[UUID, UUID]:
    """The id of the listed duel that each of these players is in, if any."""
    seats = Seat.objects.filter(user_id__in=user_ids, closed_at=None, automatic=False, duel__in=listed())
    out_of_time = Q(duel__ends_at__lte=(now := clock.now())) | Q(duel__ends_at=None, duel__ready_by__lte=now)
    return dict(seats.exclude(out_of_time).values_list("user_id", "duel_id"))
