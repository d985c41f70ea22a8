"""The one door into a duel."""

from collections.abc import Sequence
from datetime import datetime

from duel2048.duels import creating, offers
from duel2048.duels.creating import Entrant
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.terms import Terms
from duel2048.lobby import tickets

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
    return enter_pairs([(first, second)], kind, terms, now, ready_seconds, previous)[0]


def enter_pairs(
    pairs: Sequence[tuple[Entrant, Entrant]],
    kind: str,
    terms: Terms,
    now: datetime,
    ready_seconds: int = READY_SECONDS,
    previous: SeatedDuel | None = None,
) -> list[SeatedDuel]:
    """Callers hold the accounts' locks, and have seen that none is busy. The house is never locked, nor busy."""
    ids = [entrant.user.id for pair in pairs for entrant in pair if not entrant.user.house]
    offers.withdraw_all(ids, now, but=previous.duel.id if previous else None)
    duels = creating.create(pairs, kind, terms, now, ready_seconds, previous)
    tickets.drop(ids)
    return duels
