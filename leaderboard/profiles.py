"""A player's profile: the account with its statistics."""

from typing import Annotated

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from accounts.models import Token, User
from accounts.shapes import UserShape, show_user
from duel2048.common.about import about
from duel2048.common.errors import Refused
from leaderboard.stats import StatsShape, stats_of


class ProfileShape(UserShape):
    """A player with their statistics."""

    stats: Annotated[StatsShape, about("Totals over the account's games and duels.")]
    email: Annotated[
        str | UnsetType | None,
        about("Only for the account's owner, and not through a named token. Null if they gave none."),
    ] = UNSET
    has_password: Annotated[
        bool | UnsetType, about("Shown with `email`. False for a guest, and for one who signs in through a provider.")
    ] = UNSET
    moderator: Annotated[bool | UnsetType, about("True for a moderator, who is told just as of `email`.")] = UNSET


def show_profile(user: User, reader: Token | None) -> ProfileShape:
    """The email is for the owner alone: a named token may be in another's hands."""
    profile = ProfileShape(**asdict(show_user(user)), stats=stats_of(user))
    if reader and reader.user_id == user.id and not reader.name:
        profile.email, profile.has_password = user.email or None, user.has_usable_password()
        profile.moderator = user.is_staff or UNSET
    return profile


def find_player(username: str) -> User:
    user = User.objects.named(username).first() if username.isprintable() else None
    if user is None:
        raise Refused("not_found", "There is no such player.")
    return user
