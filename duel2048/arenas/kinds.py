"""How arenas join the rest: their kind of duel, and their queues."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from duel2048.arenas import joining, queries, reading, standings
from duel2048.arenas.models import DUEL_KIND, Arena, Standing
from duel2048.common.database.lookups import keys
from duel2048.duels import kinds
from duel2048.duels.kinds import Kind
from duel2048.duels.seated import SeatedDuel
from duel2048.duels.shapes import DuelShape, show_duel
from duel2048.lobby import tickets


class InArena(Kind[list[Standing]]):
    """Its details are both players' standings, by side."""

    def read_details(self, duels: Sequence[SeatedDuel]) -> list[list[Standing]]:
        ids = [[seat.entry_id for seat in seated.seats if seat.entry_id] for seated in duels]
        rows = {row.id: row for row in queries.standings_by_id(keys(key for both in ids for key in both))}
        return [[rows[key] for key in both] for both in ids]

    def show(self, seated: SeatedDuel, shape: DuelShape, reader: UUID | None) -> None:
        """An unlisted arena's id lets anyone in, so a duel that is shared must not give it away."""
        arena = self.details_of(seated)[0].arena
        insiders = (arena.host_id, *(seat.user_id for seat in seated.seats))
        if arena.listed or reader in insiders or (reader and reading.has_entered(arena, reader)):
            self.show_arena(seated, shape)

    def show_arena(self, seated: SeatedDuel, shape: DuelShape) -> None:
        shape.arena = seated.duel.contest_id
        for player, standing in zip(shape.players, self.details_of(seated), strict=True):
            player.nickname = standing.shown_nickname

    def is_listed(self, seated: SeatedDuel) -> bool:
        return self.details_of(seated)[0].arena.listed

    def listed_duels(self) -> Q:
        return Q(Exists(Arena.objects.filter(id=OuterRef("contest_id"), listed=True)))

    def ended(self, duels: Sequence[SeatedDuel]) -> None:
        standings.record([(seated, self.details_of(seated)) for seated in duels])

    def parts_changed(self, seated: SeatedDuel) -> None:
        standings.recount(self.details_of(seated))

    def void_changed(self, seated: SeatedDuel) -> None:
        standings.recount(self.details_of(seated))


def show_in_arena(seated: SeatedDuel, reader: UUID | None) -> DuelShape:
    """For the arena's own routes, whose reader has its id already."""
    shape = show_duel(seated, reader if any(seat.user_id == reader for seat in seated.seats) else None)
    IN_ARENA.show_arena(seated, shape)
    return shape


IN_ARENA = kinds.register(InArena(name=DUEL_KIND, rematch="never"))
tickets.arena_queues.join = joining.join
tickets.arena_queues.waiting_changed = standings.raise_versions
