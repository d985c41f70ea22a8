"""Follows, blocks and preferences, as the API shows them."""

from typing import Annotated, Literal, TypeAlias, cast

from msgspec import Struct

from accounts.shapes import UserShape, show_user
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, stamp
from duel2048.people.models import Preferences, Tie

Challenges: TypeAlias = Literal["anyone", "following", "nobody"]
Mutual: TypeAlias = Annotated[bool, about("Whether you follow each other, and so are friends.")]


class TieShape(Struct):
    """A player whom you follow or have blocked."""

    user: Annotated[UserShape, about("The player.")]
    since: Annotated[Timestamp, about("When you did so.")]


class FollowerShape(Struct):
    """A player who follows you."""

    user: Annotated[UserShape, about("The player.")]
    mutual: Mutual


class PreferencesShape(Struct):
    """An account's choices."""

    challenges: Annotated[Challenges, about("Who may send you an invite by name.")]


def show_tie(tie: Tie) -> TieShape:
    return TieShape(show_user(tie.other), stamp(tie.created_at))


def show_preferences(chosen: Preferences) -> PreferencesShape:
    return PreferencesShape(cast(Challenges, chosen.challenges))
