"""Events across processes, through Channels' layer. Redis only hastens them: what is lost here is reconciled."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NoReturn

import msgspec
from channels.layers import get_channel_layer
from redis.exceptions import RedisError

from duel2048.common.events.event import Event

GROUP = "topics"
DEADLINE_SECONDS = 1.0
REST_SECONDS = 2.0
# Several renewals of a server's lease, each of which looks for other servers.
LISTENERS_EXPECTED_SECONDS = 15.0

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
        self._origin = secrets.token_hex(8)
        self._resting_until = 0.0
        self.expect_listeners()  # two servers that start together can each miss the other's joining

    def expect_listeners(self) -> None:
        """Another server is running, or may be."""
        self._listeners_until = time.monotonic() + LISTENERS_EXPECTED_SECONDS

    def has_listeners(self) -> bool:
        return time.monotonic() < self._listeners_until

    async def send(self, events: Sequence[Event], *, joining: bool = False) -> None:
        """Never raises. After a failure it drops events for a while, so a frozen Redis holds nobody up."""
        if time.monotonic() < self._resting_until:
            return
        message = {"type": "events", "origin": self._origin, "events": _encode(events), "joining": joining}
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                await self._layer.group_send(GROUP, message)
        except (RedisError, OSError) as error:
            self._resting_until = time.monotonic() + REST_SECONDS
            logger.warning("Redis took no events (%s); sockets catch up from the database.", type(error).__name__)

    async def listen(self, deliver: Callable[[Sequence[Event]], None]) -> NoReturn:
        """Hand on what other processes send. Once subscribed, the layer reconnects by itself."""
        channel = await self._join()
        try:
            await self.send([], joining=True)
            while True:
                message = await self._layer.receive(channel)
                if message["origin"] != self._origin:
                    if message.get("joining"):
                        self.expect_listeners()
                    deliver(list(_readable(message["events"])))
        except Exception:
            await self._layer.flush()  # or the channel would fill up unread
            raise

    async def _join(self) -> str:
        while True:
            try:
                channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
            except (RedisError, OSError):
                await self._layer.flush()
                await asyncio.sleep(REST_SECONDS)
            else:
                return channel


def _readable(batch: bytes) -> Iterator[Event]:
    """Each by itself, so that one from a later version costs no other."""
    for raw in _split(batch):
        try:
            yield _decode(raw)
        except msgspec.ValidationError as error:
            logger.warning("Skipped an event that this version cannot read (%s).", error)
