"""Events across processes, through Channels' layer. Redis only hastens them: what is lost here is reconciled."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Sequence
from itertools import compress
from typing import NoReturn

import msgspec
from channels.layers import get_channel_layer
from redis.exceptions import RedisError, ResponseError

from duel2048.common import metrics
from duel2048.common.events.directory import DEADLINE_SECONDS, Directory, Interests
from duel2048.common.events.event import Event, Pending

REST_SECONDS = 2.0  # after a failure; longer than a server takes to write its entry again
GATHER_SECONDS = 0.02
EVERY_SERVER = "servers"  # a group

logger = logging.getLogger(__name__)
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Event]).decode


class Layer:
    """One process's end of the layer. Use it from one event loop."""

    def __init__(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        self._layer = layer
        self._directory = Directory()
        self._channel = ""
        self._resting_until = self._directory_down_until = 0.0

    async def send(self, events: Sequence[Event]) -> None:
        """Never raises. After a failure it drops events for a while, so a frozen Redis holds nobody up."""
        if time.monotonic() < self._resting_until:
            return
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                if not await self._send_by_directory(events):
                    await self._layer.group_send(EVERY_SERVER, self._message(Pending(events).remove_all()))
        except (RedisError, OSError) as error:
            self._resting_until = time.monotonic() + REST_SECONDS
            logger.warning("Redis took no events (%s); sockets catch up from the database.", type(error).__name__)

    async def listen(self, interests: Interests, deliver: Callable[[Sequence[Event]], None]) -> NoReturn:
        """Hand on what other processes send to these topics. Once subscribed, the layer reconnects by itself."""
        self._channel = await self._join()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(interests.keep_entry(self._directory, self._channel))
                while True:
                    message = await self._layer.receive(self._channel)
                    if message["sender"] != self._channel:
                        events = _decode(message["events"])
                        metrics.EVENTS_RECEIVED.inc(len(events))
                        deliver(events)
        except Exception:
            await self._layer.flush()  # or the channel would fill up unread
            raise

    async def leave(self) -> None:
        with contextlib.suppress(RedisError, OSError):
            async with asyncio.timeout(DEADLINE_SECONDS):
                await self._directory.remove(self._channel)

    async def _send_by_directory(self, events: Sequence[Event]) -> bool:
        """False if Redis answers but has lately refused the directory's commands. It may still publish."""
        try:
            others = await self._directory.servers() - {self._channel}
            latest = Pending(events).remove_all() if others else []
            hearers = await self._directory.who_hears([event.topic for event in latest], others) if others else {}
        except ResponseError as error:
            if self._directory_down_until < time.monotonic():
                logger.warning("Redis keeps no directory of topics (%s), so every server is sent every event.", error)
            self._directory_down_until = time.monotonic() + REST_SECONDS
            return False
        if time.monotonic() < self._directory_down_until:
            return False
        for channel, hears in hearers.items():
            if wanted := list(compress(latest, hears)):
                await self._layer.send(channel, self._message(wanted))
        return True

    def _message(self, events: list[Event]) -> dict[str, object]:
        return {"type": "events", "sender": self._channel, "events": _encode(events)}

    async def _join(self) -> str:
        while True:
            try:
                channel = await self._layer.new_channel()
                await self._layer.group_add(EVERY_SERVER, channel)
            except (RedisError, OSError):
                await self._layer.flush()
                await asyncio.sleep(REST_SECONDS)
            else:
                return channel


class Relay:
    """A server's own events: to its sockets at once, and in batches to the other servers."""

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
            await asyncio.sleep(GATHER_SECONDS)
            await self.flush()

    async def flush(self) -> None:
        self._has_unsent.clear()
        events, self._unsent = self._unsent, []
        if self._layer and events:
            await self._layer.send(events)
