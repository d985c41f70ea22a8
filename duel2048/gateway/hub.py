"""Which of this process's sockets hear each topic."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeAlias

from duel2048.common.events.event import Event, Pending

Listener: TypeAlias = Callable[[Event], None]

# Spectators are told a few at a time, in about a fifth of the loop's time, so that a crowd slows no player.
SPECTATORS_AT_ONCE = 10
REST_SECONDS = 0.002


class Hub:
    def __init__(self) -> None:
        # The inner dicts are sets that keep their order.
        self._listeners: dict[str, dict[Listener, None]] = {}
        self._spectators: dict[str, dict[Listener, None]] = {}
        self._for_spectators = Pending()
        self._has_news = asyncio.Event()

    def add(self, topic: str, listener: Listener, *, spectator: bool = False) -> None:
        (self._spectators if spectator else self._listeners).setdefault(topic, {})[listener] = None

    def remove(self, topic: str, listener: Listener) -> None:
        for by_topic in (self._listeners, self._spectators):
            if group := by_topic.get(topic):
                group.pop(listener, None)
                if not group:
                    del by_topic[topic]

    def deliver(self, events: Sequence[Event]) -> None:
        for event in events:
            for listener in self._listeners.get(event.topic, ()):
                listener(event)
            if event.topic in self._spectators:
                self._for_spectators.add(event)
                self._has_news.set()

    async def tell_spectators(self) -> NoReturn:
        told = 0
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            for event in self._for_spectators.take():
                for listener in list(self._spectators.get(event.topic, ())):
                    if listener in self._spectators.get(event.topic, ()):  # it may have left during a rest
                        listener(event)
                    if (told := told + 1) % SPECTATORS_AT_ONCE == 0:
                        await asyncio.sleep(REST_SECONDS)
