"""A user as the API shows one."""

from uuid import UUID

from msgspec import Struct

from accounts.models import User


class UserShape(Struct):
    id: UUID
    username: str | None
    guest: bool
    bot: bool
    rating: int
    provisional: bool
    deleted: bool


def show_user(user: User) -> UserShape:
    return UserShape(
        user.id, user.username, user.guest, user.bot, user.rating, user.provisional, user.deleted
    )
