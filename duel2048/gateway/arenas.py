"""Each second, the sockets that watch an arena are sent its new version. It is read from the database, not Redis."""

import asyncio
import contextlib
from collections import defaultdict
from typing import NoReturn
from uuid import UUID

from duel2048.arenas.events import events_for
from duel2048.common.database import threads
from duel2048.common.database.lookups import keys
from duel2048.common.errors import Refused
from duel2048.common.events import topics
from duel2048.common.events.event import Event
from duel2048.duels.models import Arena
from duel2048.gateway.gateway import Gateway

EVERY_SECONDS = 1.0


async def keep_telling(gateway: Gateway) -> NoReturn:
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        seen: dict[UUID, list[tuple[UUID | None, int]]] = defaultdict(list)
        for peer in gateway.peers:
            for topic in peer.subscriptions:
                if arena_id := topics.arena_in(topic):
                    seen[arena_id].append((peer.user, peer.seen.get(topic, 0)))
        if seen:
            with contextlib.suppress(Refused):  # the database is down
                gateway.hub.deliver(await threads.FOR_UPKEEP.run(_news, seen))


def _news(seen: dict[UUID, list[tuple[UUID | None, int]]]) -> list[Event]:
    events = []
    for arena_id, version in Arena.objects.filter(id__among=keys(list(seen))).values_list("id", "version"):
        if behind := {reader for reader, known in seen[arena_id] if known < version}:
            events += events_for(arena_id, behind)
    return events
