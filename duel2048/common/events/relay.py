"""A server's own events: to its sockets at once, and in batches to the other servers."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NoReturn

from duel2048.common.events.event import Event
from duel2048.common.events.layer import Layer

EVERY_SECONDS = 0.02


class Relay:
    def __init__(self, deliver: Callable[[Sequence[Event]], None], layer: Layer | None) -> None:
        self._deliver, self._layer = deliver, layer
        self._loop = asyncio.get_running_loop()
        self._unsent: list[Event] = []
        self._has_unsent = asyncio.Event()

    def publish(self, events: Sequence[Event]) -> None:
        """From the event loop. This process's sockets never wait for Redis."""
        self._deliver(events)
        if self._layer:
            if not self._unsent:
                self._has_unsent.set()
            self._unsent += events

    def publish_from_thread(self, events: Sequence[Event]) -> None:
        self._loop.call_soon_threadsafe(self.publish, events)

    async def run(self) -> NoReturn:
        while True:
            await self._has_unsent.wait()
            await asyncio.sleep(EVERY_SECONDS)
            await self.flush()

    async def flush(self) -> None:
        self._has_unsent.clear()
        events, self._unsent = self._unsent, []
        if self._layer and events:
            await self._layer.send(events)
