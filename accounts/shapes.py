"""A user and a token as the API shows them."""

from typing import Annotated
from uuid import UUID

from msgspec import Struct

from accounts.models import Token, User
from accounts.scopes import Scope, scopes_of
from duel2048.common.about import about
from duel2048.common.clock import Timestamp, now, stamp


class UserShape(Struct):
    """A player."""

    id: Annotated[UUID, about("The user's id, which never changes.")]
    username: Annotated[str | None, about("Unique, ignoring letter case. Null once the account is deleted.")]
    guest: Annotated[bool, about("Whether the account is not registered yet.")]
    bot: Annotated[bool, about("Whether a program plays it. Bots have a queue and leaderboards of their own.")]
    rating: Annotated[int, about("Skill in rated duels. It starts at 1500.")]
    provisional: Annotated[bool, about("True until 5 rated duels count. Meanwhile the rating is on no board.")]
    deleted: Annotated[bool, about("Whether the account was deleted. Its duels stay in its opponents' histories.")]
    house: Annotated[bool, about("Whether the server plays it: the house, or a ghost. It is a `bot` too.")]
    banned: Annotated[bool, about("Whether a moderator has banned the account. It takes no challenges.")]


def show_user(user: User) -> UserShape:
    banned = user.banned_until is not None and user.is_banned(now())
    return UserShape(
        user.id, user.username, user.guest, user.bot, user.rating, user.provisional, user.deleted, bool(user.house),
        banned,
    )  # fmt: skip


class TokenShape(Struct):
    """A token, without its secret."""

    id: Annotated[UUID, about("The token's id, by which it is revoked.")]
    name: Annotated[
        str, about("The name that its owner gave it, or an app's `client_id`. In an export, a login's is empty.")
    ]
    scopes: Annotated[list[Scope], about("What it was given. Each but `watch` includes `read`.")]
    origin: Annotated[
        str | None, about("The origin of an app's `redirect_uri`, or its private scheme. Null for a named token.")
    ]
    created_at: Annotated[Timestamp, about("When it was made.")]
    last_used_at: Annotated[Timestamp, about("When it was last used, up to an hour behind.")]


def show_token(token: Token) -> TokenShape:
    return TokenShape(
        token.id, token.name, scopes_of(token), token.origin or None, stamp(token.created_at), stamp(token.last_used_at)
    )
