"""The players whom an account follows. Only a friend is told who is online or playing."""

from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from msgspec import Struct

from accounts.shapes import UserShape, show_user
from duel2048.common.about import about
from duel2048.duels import listing
from duel2048.gateway import presence
from duel2048.people import follows
from duel2048.people.models import Follow
from duel2048.people.shapes import Mutual


class FollowingShape(Struct):
    """A player whom you follow."""

    user: Annotated[UserShape, about("The player.")]
    mutual: Mutual
    online: Annotated[
        bool | None, about("Whether they have a socket open, as of at most 30 seconds ago. Null unless `mutual`.")
    ]
    duel: Annotated[UUID | None, about("The id of their unfinished listed duel, if any. Null unless `mutual`.")]


def show_following(user_id: UUID, rows: Sequence[Follow]) -> list[FollowingShape]:
    friends = follows.friends_among(user_id, [row.other_id for row in rows])
    online, duels = presence.online_among(friends), listing.unfinished_of(friends)
    return [
        FollowingShape(
            user=show_user(row.other),
            mutual=row.other_id in friends,
            online=row.other_id in online if row.other_id in friends else None,
            duel=duels.get(row.other_id),
        )
        for row in rows
    ]
