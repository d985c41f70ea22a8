"""Which of this process's sockets hear each topic."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NoReturn, TypeAlias

from duel2048.common.events.directory import Interests
from duel2048.common.events.event import Event, Pending
from duel2048.common.limits import LIMITS

Listener: TypeAlias = Callable[[Event], None]

# Spectators are told a few at a time, in about a third of the loop's time, so that a crowd slows no player.
TOLD_AT_ONCE = 20
REST_SECONDS = 0.002


class Hub:
    def __init__(self) -> None:
        self.interests = Interests()
        # The inner dicts are sets that keep their order.
        self._listeners: dict[str, dict[Listener, None]] = {}
        self._spectators: dict[str, dict[Listener, None]] = {}
        self._for_spectators = Pending()
        self._has_news = asyncio.Event()
        # Events that can wait have a line of their own, in which none is merged with another.
        self._backlog: deque[Event] = deque(maxlen=LIMITS.feed_backlog)
        self._has_backlog = asyncio.Event()

    def add(self, topic: str, listener: Listener, *, spectator: bool = False) -> None:
        (self._spectators if spectator else self._listeners).setdefault(topic, {})[listener] = None
        self.interests.add(topic)

    def remove(self, topic: str, listener: Listener) -> None:
        for by_topic in (self._listeners, self._spectators):
            if group := by_topic.get(topic):
                group.pop(listener, None)
                if not group:
                    del by_topic[topic]
        if topic not in self._listeners and topic not in self._spectators:
            self.interests.discard(topic)

    def deliver(self, events: Sequence[Event]) -> None:
        for event in events:
            for listener in self._listeners.get(event.topic, ()):
                listener(event)
            if event.topic not in self._spectators:
                continue
            if event.can_wait:
                self._backlog.append(event)
                self._has_backlog.set()
            else:
                self._for_spectators.add(event)
                self._has_news.set()

    async def tell_spectators(self) -> NoReturn:
        await self._tell(self._has_news, self._for_spectators.remove_all)

    async def tell_backlog(self) -> NoReturn:
        await self._tell(self._has_backlog, self._take_backlog)

    def _take_backlog(self) -> Iterator[Event]:
        while self._backlog:
            yield self._backlog.popleft()

    async def _tell(self, has_news: asyncio.Event, take: Callable[[], Iterable[Event]]) -> NoReturn:
        told = 0
        while True:
            await has_news.wait()
            has_news.clear()
            for event in take():
                for listener in list(self._spectators.get(event.topic, ())):
                    if listener in self._spectators.get(event.topic, ()):  # it may have left during a rest
                        listener(event)
                    if (told := told + 1) % TOLD_AT_ONCE == 0:
                        await asyncio.sleep(REST_SECONDS)
