"""Starting and finishing arenas."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from duel2048.arenas import reading
from duel2048.common import clock
from duel2048.duels.models import Arena


def due(arena: Arena, now: datetime) -> str:
    """The status that the clock and its duels give an arena that is not cancelled."""
    if now < arena.starts_at:
        return Arena.Status.SCHEDULED
    if now < arena.ends_at or arena.duels.filter(finished_at=None).exists():
        return Arena.Status.RUNNING
    return Arena.Status.FINISHED


@transaction.atomic
def bring_up_to_date(arena_id: UUID) -> Arena:
    """Under the arena's lock, which a new duel needs too: so none is made in an arena that has finished."""
    arena = reading.find(arena_id, lock=True)
    if arena.status in Arena.UNFINISHED and (status := due(arena, clock.database_now())) != arena.status:
        arena.status = status
        save(arena)
    return arena


def save(arena: Arena) -> None:
    """Store a locked arena as its next version."""
    arena.version += 1
    arena.save(update_fields=["name", "listed", "status", "ends_at", "version"])
