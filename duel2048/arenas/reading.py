"""Finding arenas, and reading their standings."""

import contextlib
from collections.abc import Collection
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from duel2048.arenas import queries
from duel2048.arenas.models import Arena, Pairing, Standing
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.errors import Refused
from duel2048.duels.models import Seat
from duel2048.lobby.models import Ticket

Step: TypeAlias = Literal["meet", "bye", "wait", "out"]


class Next(NamedTuple):
    step: Step
    opponent: Standing | None = None
    deadline: datetime | None = None


class Row(NamedTuple):
    rank: int
    standing: Standing
    state: str
    next: Next | None


def find(arena_id: UUID, *, lock: bool = False) -> Arena:
    for arena in queries.arena_by_id(arena_id, lock):
        return arena
    raise Refused("not_found", "There is no such arena.")


def listed() -> QuerySet[Arena]:
    return Arena.objects.select_related("host").filter(listed=True).exclude(host__banned_until__gt=clock.now())


def hosted_or_entered(user_id: UUID) -> QuerySet[Arena]:
    entered = Standing.objects.filter(user_id=user_id).values_list("arena_id", flat=True)
    return Arena.objects.select_related("host").filter(Q(host_id=user_id) | Q(id__among=keys(list(entered))))


def shown(arena: Arena) -> QuerySet[Standing]:
    return Standing.objects.filter(arena=arena, shown=True)


def has_entered(arena: Arena, user_id: UUID) -> bool:
    return Standing.objects.filter(arena=arena, user_id=user_id, removed=False).exists()


def player_id(id_or_username: str) -> UUID | None:
    """No username is as long as an id."""
    with contextlib.suppress(ValueError):
        return UUID(id_or_username)
    user = User.objects.named(id_or_username).first() if id_or_username.isprintable() else None
    return user.id if user else None


def standing_of(arena: Arena, id_or_username: str) -> Standing | None:
    """Not by a join, for which Postgres may look up the user of every row."""
    user_id = player_id(id_or_username)
    return shown(arena).filter(user_id=user_id).first() if user_id else None


def best(arena: Arena, limit: int, now: datetime, below: int | None = None) -> list[Row]:
    """From the top, or from under a merit."""
    rows = shown(arena) if below is None else shown(arena).filter(merit__lt=below)
    ahead = 0 if below is None else shown(arena).filter(merit__gte=below).count()
    found = _with_states(arena, rows.order_by("-merit")[:limit], now)
    return [Row(rank, *each) for rank, each in enumerate(found, ahead + 1)]


def start_around(arena: Arena, standing: Standing, limit: int) -> int | None:
    """The `below` of the page that has this standing in its middle, or as near to it as a full page allows."""
    merits = shown(arena).values_list("merit", flat=True)
    under = len(merits.filter(merit__lt=standing.merit).order_by("-merit")[: limit // 2])
    over = limit - 1 - under
    return next(iter(merits.filter(merit__gt=standing.merit).order_by("merit")[over : over + 1]), None)


def row_of(arena: Arena, user_id: UUID | None, now: datetime) -> Row | None:
    for standing, state, after in _with_states(arena, shown(arena).filter(user_id=user_id), now) if user_id else ():
        return Row(shown(arena).filter(merit__gt=standing.merit).count() + 1, standing, state, after)
    return None


def rows_of(arena: Arena, user_ids: Collection[UUID], now: datetime) -> dict[UUID, Row]:
    """For a crowd, one pass over the ranks is cheaper than a count for each."""
    found = _with_states(arena, shown(arena).filter(user__among=keys(user_ids)), now) if user_ids else []
    order = shown(arena).order_by("-merit").values_list("id", flat=True) if found else ()
    ranks = {key: rank for rank, key in enumerate(order, 1)}
    return {row.user_id: Row(ranks[row.id], row, state, after) for row, state, after in found if row.id in ranks}


def _with_states(arena: Arena, rows: QuerySet[Standing], now: datetime) -> list[tuple[Standing, str, Next | None]]:
    if arena.status == Arena.Status.FINISHED:
        return [(row, "away", None) for row in rows.select_related("user")]
    found = rows.select_related("user").annotate(
        plays=Exists(Seat.objects.filter(entry_id=OuterRef("id"), closed_at=None)),
        waits=Exists(Ticket.objects.filter(user=OuterRef("user"), arena_id=arena.id, expires_at__gt=now)),
    )
    is_open = arena.is_open(now)
    nexts = _nexts(arena, list(found), now) if arena.in_rounds and is_open else {}
    return [
        (row, "playing" if row.plays else "waiting" if row.waits and is_open else "away", nexts.get(row.id))
        for row in found
    ]


def _nexts(arena: Arena, rows: Collection[Standing], now: datetime) -> dict[int, Next]:
    nexts, ids = (
        {row.id: Next("out" if row.is_out_of(arena, now) else "wait") for row in rows},
        keys(row.id for row in rows),
    )
    theirs = Pairing.objects.filter(
        Q(first__among=ids) | Q(second__among=ids), round=arena.round, outcome__in=("", "bye")
    )
    pairs = list(theirs.values_list("first_id", "second_id", "due_at")) if arena.round else []
    known = {row.id: row for row in rows}
    if others := {key for *both, _ in pairs for key in both if key and key not in known}:
        known |= Standing.objects.select_related("user").in_bulk(others)
    for first, second, due_at in pairs:
        if second is None:
            nexts[first] = Next("bye")
        else:
            nexts[first], nexts[second] = Next("meet", known[second], due_at), Next("meet", known[first], due_at)
    return nexts


def pairings_of(arena: Arena, rounds: range) -> list[Pairing]:
    found = arena.pairings.filter(round__gte=rounds.start, round__lt=rounds.stop)
    return list(found.select_related("first__user", "second__user").order_by("id"))


def pairings_with(standing: Standing) -> list[Pairing]:
    found = Pairing.objects.filter(Q(first=standing) | Q(second=standing))
    return list(found.select_related("first__user", "second__user").order_by("id"))
