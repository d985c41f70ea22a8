"""The one door into a duel."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from duel2048.duels import creating, offers
from duel2048.duels.creating import Entrant
from duel2048.duels.kinds import Kind
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.terms import Terms
from duel2048.lobby import tickets

READY_SECONDS = 20


def enter(
    pairs: Sequence[tuple[Entrant, Entrant]],
    kind: Kind[Any],
    terms: Terms,
    now: datetime,
    *,
    ready_seconds: int = READY_SECONDS,
    previous: SeatedDuel | None = None,
    contest_id: UUID | None = None,
) -> list[SeatedDuel]:
    """Callers hold the accounts' locks, and have seen that none is busy. An automatic seat's is neither."""
    ids = [entrant.user.id for pair in pairs for entrant in pair if not entrant.automatic]
    offers.move_on(ids, now, but=previous.duel.id if previous else None)
    duels = creating.create(pairs, kind, terms, now, ready_seconds, previous, contest_id)
    tickets.drop(ids)
    return duels
