"""The one door into a duel."""

from datetime import datetime

from duel2048.duels import creating, offers
from duel2048.duels.creating import Entrant
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.terms import Terms
from duel2048.lobby.models import Ticket

READY_SECONDS = 20


def enter(
    first: Entrant,
    second: Entrant,
    kind: str,
    terms: Terms,
    now: datetime,
    ready_seconds: int = READY_SECONDS,
    previous: SeatedDuel | None = None,
) -> SeatedDuel:
    """Callers hold the accounts' locks, and have seen that neither is busy. The house is never locked, nor busy."""
    ids = [entrant.user.id for entrant in (first, second) if not entrant.user.house]
    Ticket.objects.filter(user_id__in=ids).delete()
    offers.withdraw_all(ids, now, but=previous.duel.id if previous else None)
    return creating.create(first, second, kind, terms, now, ready_seconds, previous)
