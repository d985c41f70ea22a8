"""What making a follow and making a block have in common."""

from uuid import UUID

from accounts.locking import lock_accounts, require_player
from accounts.models import User
from duel2048.common import clock
from duel2048.common.errors import Refused, invalid
from duel2048.people.models import Block, Follow


def lock(user_id: UUID, other: User) -> None:
    if other.id == user_id or other.house:
        raise invalid("username", "Name another player: not yourself, and not the house.")
    users = lock_accounts([user_id, other.id])
    require_player(users.get(user_id), clock.now())
    if other.id not in users or users[other.id].deleted:
        raise Refused("not_found", "There is no such player.")


def add(kind: type[Follow | Block], user_id: UUID, other: User, most: int) -> None:
    """The caller holds both locks."""
    own = kind.objects.filter(user_id=user_id)
    if own.filter(other=other).exists():
        return
    if own.count() >= most:
        raise Refused("limit_reached", f"An account may {kind.__name__.lower()} {most} players.")
    kind.objects.create(user_id=user_id, other=other, created_at=clock.now())
