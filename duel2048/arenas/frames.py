"""Watching an arena over the socket. Each second, watchers are sent its new version, as read from the database."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Annotated, NoReturn
from uuid import UUID

from msgspec import UNSET
from msgspec.structs import replace

from duel2048.arenas import reading
from duel2048.arenas.models import Arena
from duel2048.arenas.shapes import ArenaShape, StandingShape, show_arena, show_standing
from duel2048.common import clock
from duel2048.common.about import about
from duel2048.common.database import threads
from duel2048.common.database.lookups import keys
from duel2048.common.errors import Refused
from duel2048.common.events.event import Event, Pushed, ReplyRef, encode
from duel2048.gateway.gateway import Gateway
from duel2048.gateway.handlers import Watchable, watchable
from duel2048.gateway.peer import Peer

TOP = 10
EVERY_SECONDS = 1.0


class ArenaFrame(Pushed, tag="arena"):
    """An arena's `version` rose. It comes at most once a second, and is also the answer to `subscribe`."""

    arena: Annotated[ArenaShape, about("The whole arena, with your own standing if you have one.")]
    top: Annotated[list[StandingShape], about("The first ten standings.")]
    ref: ReplyRef = UNSET


def _events_for(arena_id: UUID, readers: Collection[UUID | None]) -> list[Event]:
    arena, now = reading.find(arena_id), clock.now()
    common = _frame(arena, None, now)
    rows = reading.rows_of(arena, list(filter(None, readers)), now)
    events = []
    for reader in readers:
        me = show_standing(rows[reader]) if reader in rows else None
        topic, frame = _topic_of(arena_id, reader), ArenaFrame(replace(common.arena, me=me), common.top)
        events.append(Event(topic, encode(frame), topic, common.arena.version, latest_only=True))
    return events


def _frame(arena: Arena, reader: UUID | None, now: datetime) -> ArenaFrame:
    """The version was read before the standings, so a frame is never older than it says."""
    return ArenaFrame(show_arena(arena, reader, now), list(map(show_standing, reading.best(arena, TOP, now))))


async def keep_telling(gateway: Gateway) -> NoReturn:
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        seen: dict[UUID, list[tuple[UUID | None, int]]] = defaultdict(list)
        for peer in gateway.peers:
            for topic in peer.subscriptions:
                if arena_id := _arena_in(topic):
                    seen[arena_id].append((peer.user, peer.seen.get(topic, 0)))
        if seen:
            with contextlib.suppress(Refused):  # the database is down
                gateway.hub.deliver(await threads.FOR_UPKEEP.run(_news, seen))


def _news(seen: dict[UUID, list[tuple[UUID | None, int]]]) -> list[Event]:
    events = []
    for arena_id, version in Arena.objects.filter(id__among=keys(list(seen))).values_list("id", "version"):
        if behind := {reader for reader, known in seen[arena_id] if known < version}:
            events += _events_for(arena_id, behind)
    return events


def _topic_of(arena_id: UUID, reader: UUID | None) -> str:
    """One reader's sockets that watch the arena, since its frame has their own standing."""
    return f"arena:{arena_id.hex}:{reader.hex if reader else ''}"


def _arena_in(topic: str) -> UUID | None:
    return UUID(topic.split(":")[1]) if topic.startswith("arena:") else None


async def _show(peer: Peer, arena_id: UUID) -> ArenaFrame:
    frame = await threads.FOR_PLAYERS.run(lambda: _frame(reading.find(arena_id), peer.user, clock.now()))
    peer.saw(_topic_of(arena_id, peer.user), frame.arena.version)
    return frame


watchable("arena", Watchable(ArenaFrame, _topic_of, _show))
