"""Which topics each server hears, kept in Redis so that an event goes only to the servers that want it."""

import secrets
from collections.abc import Collection, Sequence

import msgspec
import redis.asyncio
from django.conf import settings
from django.utils.encoding import force_str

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


class Directory:
    """A server is known by its channel. Every method raises what redis-py does."""

    def __init__(self) -> None:
        self._redis = redis.asyncio.Redis.from_url(settings.REDIS_URL)
        self._mark = self._redis.register_script(_MARK)
        self._servers = f"{settings.REDIS_PREFIX}servers"

    async def servers(self) -> set[str]:
        return set(map(force_str, await self._redis.smembers(self._servers)))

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


def _entry(channel: str) -> str:
    return f"{channel}:topics"
