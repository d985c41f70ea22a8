"""Events across processes, through Channels' layer. Redis only hastens them: what is lost here is reconciled."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import NoReturn

import msgspec
from channels.layers import get_channel_layer
from redis.exceptions import RedisError

from duel2048.common import metrics
from duel2048.common.events.directory import Directory
from duel2048.common.events.event import Event, Pending
from duel2048.common.events.interests import DEADLINE_SECONDS, Interests

REST_SECONDS = 2.0

logger = logging.getLogger(__name__)
_encode = msgspec.msgpack.Encoder().encode
_split = msgspec.msgpack.Decoder(list[msgspec.Raw]).decode
_decode = msgspec.msgpack.Decoder(Event).decode


class Layer:
    """One process's end of the layer. Use it from one event loop."""

    def __init__(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        self._layer = layer
        self._directory = Directory()
        self._channel = ""
        self._resting_until = 0.0

    async def send(self, events: Sequence[Event]) -> None:
        """Never raises. After a failure it drops events for a while, so a frozen Redis holds nobody up."""
        if time.monotonic() < self._resting_until:
            return
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                if others := await self._directory.servers() - {self._channel}:
                    await self._send_to(others, Pending(events).take())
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
                    events = list(_readable((await self._layer.receive(self._channel))["events"]))
                    metrics.EVENTS_RECEIVED.inc(len(events))
                    deliver(events)
        except Exception:
            await self._layer.flush()  # or the channel would fill up unread
            raise

    async def leave(self) -> None:
        with contextlib.suppress(RedisError, OSError):
            async with asyncio.timeout(DEADLINE_SECONDS):
                await self._directory.remove(self._channel)

    async def _send_to(self, servers: set[str], events: list[Event]) -> None:
        for channel, hears in (await self._directory.who_hears([event.topic for event in events], servers)).items():
            if wanted := list(compress(events, hears)):
                await self._layer.send(channel, {"type": "events", "events": _encode(wanted)})

    async def _join(self) -> str:
        while True:
            try:
                return await self._layer.new_channel()
            except (RedisError, OSError):
                await self._layer.flush()
                await asyncio.sleep(REST_SECONDS)


def _readable(batch: bytes) -> Iterator[Event]:
    """Each by itself, so that one from a later version costs no other."""
    for raw in _split(batch):
        try:
            yield _decode(raw)
        except msgspec.ValidationError as error:
            logger.warning("Skipped an event that this version cannot read (%s).", error)
