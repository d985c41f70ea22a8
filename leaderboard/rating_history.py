"""A player's rating over time, from the changes that stand."""

from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from django.db.models import Q, QuerySet, Sum
from msgspec import Struct

from accounts.models import STARTING_RATING
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from leaderboard.models import RatingChange


class RatingPointShape(Struct):
    """A player's rating after one rated duel."""

    rating: Annotated[int, about("With any duel that was voided or refunded left out of it.")]
    at: Annotated[Timestamp, about("When the duel ended.")]
    duel: Annotated[UUID, about("The duel's id.")]


def changes_of(player_id: UUID) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(player=player_id, voided=False, refunded=False)


def show_points(changes: Sequence[RatingChange]) -> list[RatingPointShape]:
    """`changes` are a run of one player's, newest first by `at` and then by duel."""
    if not changes:
        return []
    newest, points = changes[0], []
    so_far = changes_of(newest.player_id).filter(Q(at__lt=newest.at) | Q(at=newest.at, duel_id__lte=newest.duel_id))
    rating = STARTING_RATING + so_far.aggregate(points=Sum("points", default=0))["points"]
    for change in changes:
        points.append(RatingPointShape(rating, stamp(change.at), change.duel_id))
        rating -= change.points
    return points
