"""A server's own events: to its sockets, and in batches to the other servers, if there are any."""

import asyncio
from collections.abc import Callable, Sequence

from duel2048.common.events.kinds import Event, GameChanged
from duel2048.common.events.layer import Layer

EVERY_SECONDS = 0.02
REPLY_FIRST_SECONDS = 0.005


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
        known = self._events.setdefault(event.game.int, event)
        if isinstance(known, GameChanged) and known.rank < event.rank:
            self._events[event.game.int] = event

    def take(self) -> list[Event]:
        events, self._events = self._events, {}
        return list(events.values())


class Relay:
    def __init__(self, deliver: Callable[[Sequence[Event]], None], layer: Layer | None) -> None:
        self._deliver, self._layer = deliver, layer
        self._loop = asyncio.get_running_loop()
        self._held: list[Event] = []
        self._unsent = Pending()
        self._sending: asyncio.Task[None] | None = None

    def publish(self, events: Sequence[Event]) -> None:
        """From the event loop. This process's sockets never wait for Redis."""
        self._deliver(events)
        if self._layer and self._layer.has_listeners():
            for event in events:
                self._unsent.add(event)
            self._sending = self._sending or self._loop.create_task(self._send(self._layer))

    def publish_from_thread(self, events: Sequence[Event]) -> None:
        """A moment late, so that the reply to a move comes before the news of the duel that it ended."""
        self._loop.call_soon_threadsafe(self._hold, events)

    def _hold(self, events: Sequence[Event]) -> None:
        if not self._held:
            self._loop.call_later(REPLY_FIRST_SECONDS, self._release)
        self._held += events

    def _release(self) -> None:
        events, self._held = self._held, []
        self.publish(events)

    async def drain(self) -> None:
        self._release()
        if self._sending:
            await self._sending

    async def _send(self, layer: Layer) -> None:
        try:
            while self._unsent:
                await asyncio.sleep(EVERY_SECONDS)
                await layer.send(self._unsent.take())
        finally:
            self._sending = None
