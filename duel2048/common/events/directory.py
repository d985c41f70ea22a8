"""Which topics each server hears, kept in Redis so that an event goes only to the servers that want it."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Collection, Sequence
from typing import NoReturn

import msgspec
import redis.asyncio
from django.conf import settings
from django.utils.encoding import force_str
from redis.exceptions import RedisError

from duel2048.common.database.batching import Batcher

RENEW_SECONDS = 1.0
DEADLINE_SECONDS = 1.0
GAP_SECONDS = 0.02  # between writes that nobody waits for
# A server that has not written its entry for this long is sent nothing.
ENTRY_SECONDS = 10
# An entry is a hash of topics. This field counts its changes, from a random start.
_CHANGES = ""

# For each entry, a digit for each topic. Asking by HMGET would cost the server more than sending every event.
_MARK = """
    local topics, marks = cjson.decode(ARGV[1]), {}
    for entry, key in ipairs(KEYS) do
        local digits = {}
        for first = 1, #topics, 1000 do
            for _, found in ipairs(redis.call("HMGET", key, unpack(topics, first, math.min(first + 999, #topics)))) do
                digits[#digits + 1] = found and "1" or "0"
            end
        end
        marks[entry] = table.concat(digits)
    end
    return marks
"""
_TRUTH = bytes.maketrans(b"01", b"\0\1")

logger = logging.getLogger(__name__)


class Directory:
    """A server is known by its channel. Every method raises what redis-py does."""

    def __init__(self) -> None:
        self._redis = redis.asyncio.Redis.from_url(settings.REDIS_URL)
        self._mark = self._redis.register_script(_MARK)
        self._servers = f"{settings.REDIS_PREFIX}servers"

    async def servers(self) -> set[str]:
        """It writes, and to a second key, so that it fails whenever entries do: the list would not be whole then."""
        async with self._redis.pipeline() as commands:
            commands.set(f"{self._servers}:asked", "", ex=ENTRY_SECONDS)
            commands.smembers(self._servers)
            return set(map(force_str, (await commands.execute())[-1]))

    async def who_hears(self, topics: Sequence[str], servers: Collection[str]) -> dict[str, bytes]:
        """For each server that is running, a byte for each topic, which is 1 if it hears that one."""
        asked = msgspec.json.encode([_CHANGES, *topics])
        answers: list[bytes] = await self._mark([_entry(channel) for channel in servers], [asked])
        marks = {channel: answer.translate(_TRUTH) for channel, answer in zip(servers, answers, strict=True)}
        if lapsed := [channel for channel in servers if not marks[channel][0]]:
            await self._redis.srem(self._servers, *lapsed)
        return {channel: marks[channel][1:] for channel in servers if channel not in lapsed}

    async def change(self, channel: str, added: Collection[str], dropped: Collection[str], *, anew: bool) -> int:
        """Also renews the entry. Gives a number which each change raises by one, unless one was lost or came late."""
        key = _entry(channel)
        async with self._redis.pipeline() as commands:
            if anew:
                commands.delete(key)
            if added:
                commands.hset(key, mapping=dict.fromkeys(added, ""))
            if dropped:
                commands.hdel(key, *dropped)
            commands.hincrby(key, _CHANGES, 1 + secrets.randbits(48) if anew else 1)
            commands.expire(key, ENTRY_SECONDS)
            commands.sadd(self._servers, channel)
            changes: int = (await commands.execute())[-3]
        return changes

    async def remove(self, channel: str) -> None:
        await self._redis.delete(_entry(channel))

    async def aclose(self) -> None:
        await self._redis.aclose()


async def require_directory() -> None:
    """Raises `ResponseError` if Redis is full, read-only, in cluster mode or without scripting."""
    async with contextlib.aclosing(Directory()) as directory:
        await directory.who_hears([], await directory.servers())


class Interests:
    """The topics that this server hears, and the upkeep of their entry."""

    def __init__(self) -> None:
        self._topics: set[str] = set()
        self._changed: set[str] = set()
        self._has_changed = asyncio.Event()
        self._changes = 0  # as the entry counts them; 0 while there is none to be trusted
        self._writes: Batcher[None, None] | None = None

    def add(self, topic: str) -> None:
        if topic not in self._topics:
            self._toggle(topic)

    def discard(self, topic: str) -> None:
        if topic in self._topics:
            self._toggle(topic)

    async def known(self) -> None:
        """Returns once the other processes know of every topic added so far, or at once while Redis is down."""
        if self._writes and self._changes:
            await self._writes.submit(None)

    async def keep_entry(self, directory: Directory, channel: str) -> NoReturn:
        async def write(callers: list[None]) -> list[None]:
            try:
                async with asyncio.timeout(DEADLINE_SECONDS):
                    await self._write(directory, channel)
            except (RedisError, OSError) as error:
                if self._changes:
                    logger.warning("Redis took no topics (%s).", type(error).__name__)
                self._changes = 0
            return callers

        self._writes, self._changes = Batcher(write), 0
        while True:
            await self._writes.submit(None)
            await asyncio.sleep(GAP_SECONDS if self._changes else RENEW_SECONDS)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_changed.wait(), RENEW_SECONDS)

    def _toggle(self, topic: str) -> None:
        self._topics ^= {topic}
        self._changed ^= {topic}
        self._has_changed.set()

    async def _write(self, directory: Directory, channel: str) -> None:
        changed, self._changed = self._changed, set()
        self._has_changed.clear()
        added, dropped, expected = changed & self._topics, changed - self._topics, self._changes + 1
        if self._changes and await directory.change(channel, added, dropped, anew=False) == expected:
            self._changes = expected
        else:
            self._changed.clear()
            self._changes = await directory.change(channel, set(self._topics), (), anew=True)


def _entry(channel: str) -> str:
    return f"{channel}:topics"
