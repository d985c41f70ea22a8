"""The two kinds of duel in which the server plays the second seat. They count for nothing."""

from collections.abc import Sequence
from datetime import datetime
from typing import cast
from uuid import UUID

from django.db.models import prefetch_related_objects

from accounts.shapes import show_user
from duel2048.duels import kinds
from duel2048.duels.kinds import Kind
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.shapes import DuelShape, GhostOfShape
from duel2048.engine.strategies import Level
from duel2048.games.models import Game
from duel2048.house import playing, room


class PlayedByServer(Kind[Game | None]):
    """Its details are the game that a ghost repeats."""

    def read_details(self, duels: Sequence[SeatedDuel]) -> list[Game | None]:
        seats = [seated.seats[1] for seated in duels]
        prefetch_related_objects([seat for seat in seats if seat.recording_id], "recording__player")
        return [seat.recording for seat in seats]

    def show(self, seated: SeatedDuel, shape: DuelShape, reader: UUID | None) -> None:
        if recording := self.details_of(seated):
            shape.players[1].ghost_of = GhostOfShape(recording.id, show_user(recording.player))
        else:
            shape.players[1].house_level = cast(Level, seated.seats[1].user.house)

    def created(self, duels: Sequence[SeatedDuel]) -> None:
        room.require_room()
        for seated in duels:
            room.count_rematch(seated.duel)

    def has_move_due(self, seated: SeatedDuel, by: datetime) -> bool:
        return playing.has_move_due(seated.seats[1], by)

    def think(self, duel_ids: Sequence[UUID]) -> None:
        playing.play_on(playing.open_seats().filter(duel_id__in=duel_ids, duel__kind=self.name))

    def catch_up(self, seated: SeatedDuel) -> bool:
        return playing.catch_up(seated.seats[1], seated.now)


HOUSE = kinds.register(PlayedByServer(name="house", counted=False, rematch="at_once"))
GHOST = kinds.register(PlayedByServer(name="ghost", counted=False, rematch="at_once"))
