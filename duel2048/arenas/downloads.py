"""Every duel of an arena in one file: as a table, or with its replays."""

from collections.abc import Iterator
from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet, Sum
from django.http import HttpResponse
from msgspec import Struct

from duel2048.arenas import spreadsheet
from duel2048.arenas.kinds import IN_ARENA, show_in_arena
from duel2048.arenas.models import Arena
from duel2048.arenas.shapes import ArenaShape, show_arena
from duel2048.common import clock, streaming
from duel2048.common.about import about
from duel2048.common.errors import Refused
from duel2048.common.limits import LIMITS
from duel2048.duels.models import Duel, Seat
from duel2048.duels.reading import read_many
from duel2048.duels.shapes import DuelShape
from duel2048.games.replays import ReplayShape, show_replay

DUEL_COLUMNS = (
    "duel", "round", "created_at", "finished_at", "first", "second", "first_score", "second_score",
    "first_moves", "second_moves", "winner", "status", "reason", "played", "interrupted", "voided",
)  # fmt: skip


class ArenaReplaysShape(Struct):
    """An arena with all that was played in it."""

    arena: Annotated[ArenaShape, about("The arena.")]
    duels: Annotated[list[DuelShape], about("Its duels, oldest first.")]
    replays: Annotated[list[ReplayShape], about("Two for each duel that is finished, in the same order.")]


def duels_table(arena: Arena) -> HttpResponse:
    _require_at_most(LIMITS.duels_per_download, arena.duels.count(), "duels")
    return spreadsheet.download(arena, "duels", DUEL_COLUMNS, _duel_rows(arena))


def replays(arena: Arena) -> Iterator[bytes]:
    """An `ArenaReplaysShape` as JSON, in pieces."""
    _require_at_most(LIMITS.duels_per_download, arena.duels.count(), "duels")
    seats = Seat.objects.filter(duel__in=arena.duels.filter(status=Duel.Status.FINISHED))
    _require_at_most(LIMITS.inputs_per_download, seats.aggregate(all=Sum("game__seq", default=0))["all"], "inputs")
    duels = (show_in_arena(seated, None) for page in _duel_ids(arena.duels) for seated in read_many(page))
    return streaming.as_json(
        {"arena": show_arena(arena, None, clock.now()), "duels": duels, "replays": _replays(arena)}
    )


def _require_at_most(most: int, count: int, things: str) -> None:
    if count > most:
        instead = "Read its duels page by page, and their replays one by one."
        raise Refused("limit_reached", f"The arena has {count:,} {things}, and a file holds {most:,}. {instead}")


def _duel_ids(duels: QuerySet[Duel]) -> Iterator[list[UUID]]:
    return ([duel.id for duel in page] for page in streaming.pages(duels.only("created_at"), "created_at"))


def _replays(arena: Arena) -> Iterator[ReplayShape]:
    for page in _duel_ids(arena.duels.filter(status=Duel.Status.FINISHED)):
        seats = Seat.objects.filter(duel_id__in=page).select_related("game__player")
        yield from (show_replay(seat.game) for seat in seats.order_by("created_at", "duel_id", "side"))


def _duel_rows(arena: Arena) -> Iterator[tuple[object, ...]]:
    pairings = arena.pairings.values_list("first", "second", "round")
    rounds = {(first, second): number for first, second, number in pairings}
    usernames = dict(arena.standings.values_list("id", "user__username"))  # an adopted guest's is the account's
    for page in _duel_ids(arena.duels):
        for seated in read_many(page):
            duel, seats, standings = seated.duel, seated.seats, IN_ARENA.details_of(seated)
            names = [row.shown_nickname or usernames.get(row.id) for row in standings]
            yield (
                duel.id,
                rounds.get((standings[0].id, standings[1].id)),
                clock.stamp(duel.created_at),
                clock.stamp(duel.finished_at),
                *names,
                *(seat.game.score for seat in seats),
                *(seat.game.moves for seat in seats),
                names[seated.seat_of(duel.winner_id).side] if duel.winner_id else None,
                duel.status,
                duel.reason,
                duel.played,
                duel.interrupted,
                duel.voided,
            )
