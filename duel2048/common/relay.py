"""Batched fan-out: a server's own events go out together, to its sockets and to the other processes."""

import asyncio
from collections.abc import Callable, Sequence

from duel2048.common.events import Event, GameChanged
from duel2048.common.layer import Layer

EVERY_SECONDS = 0.02


class Pending:
    """Events in the order they came, but only the latest state of each game."""

    def __init__(self) -> None:
        self._events: dict[object, Event] = {}

    def __bool__(self) -> bool:
        return bool(self._events)

    def add(self, event: Event) -> None:
        if not isinstance(event, GameChanged):
            self._events[object()] = event
            return
        known = self._events.setdefault(event.game, event)
        if isinstance(known, GameChanged) and known.rank < event.rank:
            self._events[event.game] = event

    def take(self) -> list[Event]:
        events, self._events = self._events, {}
        return list(events.values())


class Relay:
    def __init__(self, deliver: Callable[[Sequence[Event]], None], layer: Layer | None) -> None:
        self._deliver, self._layer = deliver, layer
        self._loop = asyncio.get_running_loop()
        self._pending = Pending()
        self._unsent: list[Event] = []
        self._sending: asyncio.Task[None] | None = None

    def add(self, event: Event) -> None:
        """From the event loop."""
        if not self._pending:
            self._loop.call_later(EVERY_SECONDS, self._flush)
        self._pending.add(event)

    def add_from_thread(self, events: Sequence[Event]) -> None:
        self._loop.call_soon_threadsafe(self._add_all, events)

    async def drain(self) -> None:
        self._flush()
        if self._sending:
            await self._sending

    def _add_all(self, events: Sequence[Event]) -> None:
        for event in events:
            self.add(event)

    def _flush(self) -> None:
        events = self._pending.take()
        if self._layer and events:
            self._unsent += events
            self._sending = self._sending or self._loop.create_task(self._send(self._layer))
        # This process's sockets never wait for Redis.
        self._deliver(events)

    async def _send(self, layer: Layer) -> None:
        try:
            while self._unsent:
                events, self._unsent = self._unsent, []
                await layer.send(events)
        finally:
            self._sending = None
