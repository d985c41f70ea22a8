"""A duel together with its seats, their players and their games."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from accounts.locking import can_play
from duel2048.common.errors import Refused
from duel2048.duels import kinds
from duel2048.duels.kinds import Kind
from duel2048.duels.models import Duel, Seat


@dataclass
class SeatedDuel:
    duel: Duel
    seats: tuple[Seat, Seat]  # an automatic seat is the second
    now: datetime  # when it was read
    details: object = None  # its kind's

    @property
    def kind(self) -> Kind[Any]:
        return kinds.named(self.duel.kind)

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


def assemble(seats: Iterable[Seat], now: datetime) -> dict[UUID, SeatedDuel]:
    sides: dict[UUID, dict[int, Seat]] = {}
    for seat in seats:
        sides.setdefault(seat.duel_id, {})[seat.side] = seat
    duels = {duel_id: SeatedDuel(pair[0].duel, (pair[0], pair[1]), now) for duel_id, pair in sides.items()}
    add_details(duels.values())
    return duels


def add_details(duels: Iterable[SeatedDuel]) -> None:
    for kind, group in kinds.grouped(duels):
        for seated, details in zip(group, kind.read_details(group), strict=False):
            seated.details = details


def no_such_duel() -> Refused:
    return Refused("not_found", "There is no such duel.")
