"""Writing duels. Callers hold their locks."""

from datetime import datetime

from duel2048.common.database.rows import save_all
from duel2048.common.events.event import Event
from duel2048.common.events.publishing import publish_events
from duel2048.duels.events import duel_changed
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel

_DUEL_FIELDS = (
    "rated", "voided", "interrupted", "status", "version", "starts_at", "ends_at", "due_at", "finished_at",
    "played", "winner_id", "reason", "rematch_until", "rematch_declined_by", "next_id",
)  # fmt: skip
_SEAT_FIELDS = ("closed_at", "ready_until", "aborted", "part", "wants_rematch", "series_wins", "rating_change")


def save(*duels: SeatedDuel) -> None:
    """Store a change that players can see, as each duel's next version, and tell them."""
    publish_events(save_for_telling(*duels))


def save_for_telling(*duels: SeatedDuel) -> list[Event]:
    """The same, for a caller who publishes the events with others."""
    for seated in duels:
        seated.duel.version += 1
    save_quietly(*duels)
    return [event for seated in duels for event in duel_changed(seated)]


def save_quietly(*duels: SeatedDuel) -> None:
    for seated in duels:
        seated.duel.due_at = _next_deadline(seated)
    save_all([seated.duel for seated in duels], _DUEL_FIELDS)
    save_all([seat for seated in duels for seat in seated.seats], _SEAT_FIELDS)


def _next_deadline(seated: SeatedDuel) -> datetime | None:
    duel = seated.duel
    if duel.status == Duel.Status.WAITING:
        return min([duel.ready_by, *(seat.ready_until for seat in seated.seats if seat.ready_until)])
    return None if duel.over else duel.ends_at
