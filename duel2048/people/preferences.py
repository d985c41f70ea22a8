"""Who may challenge a player."""

from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts, require_player
from duel2048.common import clock
from duel2048.people import ties
from duel2048.people.models import Preferences


def of(user_id: UUID) -> Preferences:
    return Preferences.objects.filter(user_id=user_id).first() or Preferences(user_id=user_id)


@transaction.atomic
def change(user_id: UUID, *, challenges: str | None = None) -> Preferences:
    require_player(lock_accounts([user_id]).get(user_id), clock.now())
    chosen = of(user_id)
    if challenges:
        chosen.challenges = challenges
        chosen.save()
    return chosen


def takes_challenge(user_id: UUID, host_id: UUID) -> bool:
    challenges = of(user_id).challenges
    if challenges == Preferences.Challenges.FOLLOWING:
        return ties.follows_by(user_id).filter(other_id=host_id).exists()  # a block ends a follow
    return challenges == Preferences.Challenges.ANYONE and not ties.blocked_between(user_id, host_id)
