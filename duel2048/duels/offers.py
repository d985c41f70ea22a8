"""A finished duel's offers of a rematch. Callers hold the locks."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from uuid import UUID

from duel2048.common.database.lookups import keys
from duel2048.duels import queries, store
from duel2048.duels.finishing import REMATCH_SECONDS
from duel2048.duels.locking import lock_duels
from duel2048.duels.models import Seat
from duel2048.duels.seated import SeatedDuel


def set_offer(seated: SeatedDuel, seat: Seat, *, wanted: bool) -> None:
    if seat.wants_rematch != wanted:
        seat.wants_rematch = wanted
        store.save(seated)


def decline(seated: SeatedDuel, seat: Seat) -> None:
    seated.opponent_of(seat).wants_rematch = False
    seated.duel.rematch_declined_by, seated.duel.rematch_until = seat.user_id, None
    store.save(seated)


def agree(seated: SeatedDuel, next_id: UUID) -> None:
    for seat in seated.seats:
        seat.wants_rematch = True
    seated.duel.next_id, seated.duel.rematch_until = next_id, None
    store.save(seated)


def close(seated: SeatedDuel) -> None:
    """An offer that stands stays on its seat, so that its player can be told that it came to nothing."""
    seated.duel.rematch_until = None
    store.save(seated)


def withdraw_all(user_ids: list[UUID], now: datetime) -> None:
    """Withdraw these accounts' standing offers, under the accounts' locks."""
    for seated, seat in _lock_offers(user_ids, now):
        set_offer(seated, seat, wanted=False)


def move_on(user_ids: list[UUID], now: datetime, but: UUID | None = None) -> None:
    """These accounts are entering a duel. Their own offers are withdrawn, and those made to them are closed."""
    for seated, seat in _lock_offers(user_ids, now, but):
        if seated.opponent_of(seat).wants_rematch and seated.duel.rematch_until:
            close(seated)
        else:
            set_offer(seated, seat, wanted=False)


def _lock_offers(user_ids: list[UUID], now: datetime, but: UUID | None = None) -> Iterator[tuple[SeatedDuel, Seat]]:
    for duel_id, user_id, next_id in queries.rematch_offers(keys(user_ids), now - timedelta(seconds=REMATCH_SECONDS)):
        if duel_id != but and next_id is None:
            seated = lock_duels([duel_id])[duel_id]
            if seated.duel.next_id is None:
                yield seated, seated.seat_of(user_id)


def close_all(user_id: UUID, now: datetime, *, only_with: list[UUID] | None = None) -> None:
    """Close every rematch that is still open with this account, under its lock."""
    lately = Seat.objects.filter(user_id=user_id, closed_at__gt=now - timedelta(seconds=REMATCH_SECONDS))
    if only_with is not None:
        lately = lately.filter(duel__seats__user_id__in=only_with)
    duels = lock_duels(list(lately.values_list("duel_id", flat=True))).values()
    for seated in duels:
        if seated.duel.rematch_until:
            seated.duel.rematch_until = None
            for seat in seated.seats:
                seat.wants_rematch = False
            store.save(seated)
