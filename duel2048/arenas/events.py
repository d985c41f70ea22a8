"""Telling of an arena. Each reader's frame has their own standing."""

from collections.abc import Collection
from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import UNSET
from msgspec.structs import replace

from duel2048.arenas import reading
from duel2048.arenas.shapes import ArenaShape, StandingShape, show_arena, show_standing
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.events import topics
from duel2048.common.events.event import Event, Pushed, ReplyRef, encode
from duel2048.duels.models import Arena

TOP = 10


class ArenaFrame(Pushed, tag="arena"):
    """An arena's `version` rose. It comes at most once a second, and is also the answer to `subscribe`."""

    arena: Annotated[ArenaShape, about("The whole arena, with your own standing if you have one.")]
    top: Annotated[list[StandingShape], about("The first ten standings.")]
    ref: ReplyRef = UNSET


def frame_for(arena_id: UUID, reader: UUID | None) -> ArenaFrame:
    return _frame(reading.find(arena_id), reader, clock.now())


def events_for(arena_id: UUID, readers: Collection[UUID | None]) -> list[Event]:
    arena, now = reading.find(arena_id), clock.now()
    common = _frame(arena, None, now)
    rows = reading.rows_of(arena, list(filter(None, readers)), now)
    events = []
    for reader in readers:
        me = show_standing(rows[reader]) if reader in rows else None
        topic, frame = topics.arena(arena_id, reader), ArenaFrame(replace(common.arena, me=me), common.top)
        events.append(Event(topic, encode(frame), topic, common.arena.version, latest_only=True))
    return events


def _frame(arena: Arena, reader: UUID | None, now: datetime) -> ArenaFrame:
    """The version was read before the standings, so a frame is never older than it says."""
    return ArenaFrame(show_arena(arena, reader, now), list(map(show_standing, reading.best(arena, TOP, now))))
