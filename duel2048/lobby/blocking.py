"""Blocking a player, which closes every way into a duel with them. A duel that they are already in goes on."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from accounts.models import User
from duel2048.common import clock
from duel2048.common.limits import LIMITS
from duel2048.duels import offers
from duel2048.lobby import invites
from duel2048.people import ties
from duel2048.people.models import Block


@transaction.atomic
def block(user_id: UUID, other: User) -> None:
    """Safe to repeat."""
    ties.lock_both(user_id, other)
    ties.add(Block, user_id, other, LIMITS.blocks_per_account)
    enforce(user_id, clock.database_now())


def unblock(user_id: UUID, other_id: UUID) -> None:
    ties.blocks_by(user_id).filter(other_id=other_id).delete()


def enforce(user_id: UUID, now: datetime) -> None:
    """End the follows, invites and rematches that the account's blocks rule out, under its lock."""
    apart = list(ties.apart_from(user_id))
    ties.end_blocked_follows(user_id)
    invites.cancel_all(user_id, now, only_with=apart)
    offers.close_all(user_id, now, only_with=apart)
