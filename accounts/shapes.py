"""A user and a token as the API shows them."""

from uuid import UUID

from msgspec import Struct

from accounts.models import Token, User
from duel2048.common.clock import Timestamp, stamp


class UserShape(Struct):
    id: UUID
    username: str | None
    guest: bool
    bot: bool
    rating: int
    provisional: bool
    deleted: bool


def show_user(user: User) -> UserShape:
    return UserShape(user.id, user.username, user.guest, user.bot, user.rating, user.provisional, user.deleted)


class TokenShape(Struct):
    id: UUID
    name: str
    created_at: Timestamp
    last_used_at: Timestamp


def show_token(token: Token) -> TokenShape:
    return TokenShape(token.id, token.name, stamp(token.created_at), stamp(token.last_used_at))
