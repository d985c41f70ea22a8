"""A duel together with its seats, their players and their games."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet, prefetch_related_objects

from accounts.locking import can_play
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.common.errors import Refused
from duel2048.duels.models import Duel, Seat

SEATED_WITH = ("duel", "user", "game")


@dataclass(frozen=True)
class SeatedDuel:
    duel: Duel
    seats: tuple[Seat, Seat]  # the house's is the second
    now: datetime  # when it was read

    def seat_of(self, user_id: UUID) -> Seat:
        for seat in self.seats:
            if seat.user_id == user_id:
                return seat
        raise Refused("forbidden", "Only the duel's players may do that.")

    def opponent_of(self, seat: Seat) -> Seat:
        return self.seats[1 - seat.side]

    @property
    def overdue(self) -> bool:
        return self.duel.due_at is not None and self.duel.due_at <= self.now

    @property
    def rematch_open(self) -> bool:
        in_time = self.duel.rematch_until is not None and self.now < self.duel.rematch_until
        return in_time and all(can_play(seat.user, self.now) for seat in self.seats)


def seats_of(duel_ids: Collection[UUID]) -> list[Seat]:
    """One statement, so that it shows each duel at one moment."""
    return _seats(keys(duel_ids)) if duel_ids else []


@queries.objects(*SEATED_WITH)
def _seats(duel_ids: Keys) -> QuerySet[Seat]:
    return Seat.objects.filter(duel__among=duel_ids)


def assemble(seats: Iterable[Seat], now: datetime) -> dict[UUID, SeatedDuel]:
    sides: dict[UUID, dict[int, Seat]] = {}
    for seat in seats:
        sides.setdefault(seat.duel_id, {})[seat.side] = seat
    prefetch_related_objects([pair[1] for pair in sides.values() if pair[1].ghost_of_id], "ghost_of__player")
    prefetch_related_objects(
        [seat for pair in sides.values() for seat in pair.values() if seat.standing_id], "standing"
    )
    return {duel_id: SeatedDuel(pair[0].duel, (pair[0], pair[1]), now) for duel_id, pair in sides.items()}


def no_such_duel() -> Refused:
    return Refused("not_found", "There is no such duel.")
