"""The one door into a duel."""

from datetime import datetime

from accounts.models import User
from duel2048.duels import creating, offers
from duel2048.duels.seated import SeatedDuel
from duel2048.lobby.models import Ticket

READY_SECONDS = 20


def enter(
    first: User,
    second: User,
    kind: str,
    now: datetime,
    ready_seconds: int = READY_SECONDS,
    previous: SeatedDuel | None = None,
) -> SeatedDuel:
    """Callers hold both accounts' locks, and have seen that neither is busy."""
    ids = [first.id, second.id]
    Ticket.objects.filter(user_id__in=ids).delete()
    offers.withdraw_all(ids, now, but=previous.duel.id if previous else None)
    return creating.create(first, second, kind, now, ready_seconds, previous)
