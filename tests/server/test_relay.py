"""Events between processes, through a real Redis: each server is sent those of its own topics, and no others."""

import asyncio
from contextlib import ExitStack
from uuid import uuid4

import pytest
import redis

from duel2048.common.events.directory import Interests
from duel2048.common.events.event import Event
from duel2048.common.events.layer import Layer, Relay
from duel2048.ops import health
from tools.stack import Redis, wait_for
from tools.stack.process import HOST, free_port

pytestmark = pytest.mark.postgres
LAST = "last"  # a topic that every server hears


class Server:
    def __init__(self):
        self.layer, self.interests, self.own, self._arrived = Layer(), Interests(), [], asyncio.Queue()
        self.relay = Relay(self.own.extend, self.layer)
        self.task = asyncio.create_task(self.layer.listen(self.interests, self._arrived.put_nowait))

    async def hears(self, *topics):
        for topic in topics:
            self.interests.add(topic)
        await self.interests.known()

    async def received(self):
        """All that came before the next event on LAST."""
        events = []
        while not events or events[-1].topic != LAST:
            events += await self._arrived.get()
        return events[:-1]


@pytest.fixture(autouse=True)
def prefix(settings):
    settings.REDIS_PREFIX = f"{uuid4()}:"
    layer = settings.CHANNEL_LAYERS["default"]
    settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": layer["CONFIG"] | {"prefix": settings.REDIS_PREFIX}}}
    return settings.REDIS_PREFIX


@pytest.fixture
async def start(store, prefix):
    servers = []

    async def start():
        servers.append(server := Server())
        await server.hears(LAST)
        await asyncio.to_thread(wait_for, lambda: store.scard(f"{prefix}servers") == len(servers), "its entry")
        return server

    yield start
    for server in servers:
        server.task.cancel()
    await asyncio.wait([server.task for server in servers])


@pytest.fixture
def store(settings):
    with redis.Redis.from_url(settings.REDIS_URL) as client:
        yield client


async def publish(server, *events):
    server.relay.publish([*events, Event(LAST, "")])
    await server.relay.flush()


async def test_each_of_four_servers_receives_only_its_own_topics(start):
    sender, *others = [await start() for _ in range(4)]
    events = [Event(f"duel:{number}", "frame") for number in range(2500)]  # more than Redis is asked at once
    wanted = [events[::2], events[1::3], []]
    for server, its_events in zip([sender, *others], [events, *wanted], strict=True):
        await server.hears(*(event.topic for event in its_events))
    await publish(sender, *events)
    assert [await server.received() for server in others] == wanted
    await publish(others[0])
    assert (sender.own[:-1], await sender.received()) == (events, [])


async def test_a_topic_that_is_dropped_is_no_longer_sent(start):
    sender, server = await start(), await start()
    await server.hears("kept", "dropped", "again")
    server.interests.discard("dropped")
    server.interests.discard("again")
    await server.hears("again")
    await publish(sender, *(Event(topic, "") for topic in ("kept", "dropped", "again")))
    assert [event.topic for event in await server.received()] == ["kept", "again"]


async def test_a_batch_carries_only_a_games_latest_state(start):
    sender, server = await start(), await start()
    await server.hears("duel")
    moves = [Event("duel", "progress", "game", seq, latest_only=True) for seq in (1, 2, 3)]
    await publish(sender, *moves)
    assert await server.received() == moves[-1:]


@pytest.mark.parametrize("loss", ["wiped", "rolled back"])
async def test_an_entry_that_redis_loses_is_written_again_whole(start, store, prefix, loss):
    server = await start()
    (key,) = store.keys(f"{prefix}*:topics")
    earlier = store.dump(key)
    await server.hears("old")
    store.delete(key, f"{prefix}servers")
    if loss == "rolled back":
        store.restore(key, 0, earlier)
    await server.hears("new")
    await Layer().send([Event(topic, "") for topic in ("old", "new", LAST)])
    assert [event.topic for event in await server.received()] == ["old", "new"]


async def test_a_server_that_has_gone_is_forgotten(start, store, prefix):
    staying, leaving = await start(), await start()
    assert all(store.ttl(key) > 0 for key in store.keys(f"{prefix}*:topics")), "a killed server's entry must lapse"
    leaving.task.cancel()
    await asyncio.wait([leaving.task])
    await leaving.layer.leave()
    assert store.scard(f"{prefix}servers") == 2
    await publish(staying)
    assert store.scard(f"{prefix}servers") == 1


@pytest.fixture(params=["full", "read-only", "cluster", "no scripting"])
def limited_redis(request, settings, tmp_path):
    with ExitStack() as stack:
        flags = []
        match request.param:
            case "full":
                flags = ["--maxmemory", "1"]
            case "read-only":
                (tmp_path / "primary").mkdir()
                primary = stack.enter_context(Redis(tmp_path / "primary", "--dir", str(tmp_path / "primary")))
                flags = ["--replicaof", HOST, str(primary.port)]
            case "cluster":
                flags = ["--cluster-enabled", "yes", "--cluster-port", str(free_port())]
            case "no scripting":
                flags = ["--user", "default", "on", "nopass", "~*", "&*", "+@all", "-@scripting"]
        settings.REDIS_URL = stack.enter_context(Redis(tmp_path, "--dir", str(tmp_path), *flags)).url
        layer = settings.CHANNEL_LAYERS["default"]
        settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": layer["CONFIG"] | {"hosts": [settings.REDIS_URL]}}}
        client = stack.enter_context(redis.Redis.from_url(settings.REDIS_URL))
        if request.param == "cluster":
            client.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
            wait_for(lambda: "ok" in str(client.execute_command("CLUSTER", "INFO")))
        yield client


async def test_a_redis_that_can_keep_no_directory_still_carries_events_and_is_reported(limited_redis):
    sender, server = Server(), Server()
    try:
        await server.hears("duel", LAST)
        await asyncio.to_thread(
            wait_for, lambda: len(limited_redis.pubsub_channels()) == 3, "two channels and the group"
        )
        await publish(sender, Event("duel", "from a server"))
        await Layer().send([Event("duel", "from a worker"), Event(LAST, "")])
        async with asyncio.timeout(30):
            assert [event.frame for event in await server.received()] == ["from a server"]
            assert [event.frame for event in await server.received()] == ["from a worker"]
            assert [event.frame for event in await sender.received()] == ["from a worker"], "none of its own"
    finally:
        for each in (sender, server):
            each.task.cancel()
        await asyncio.wait([sender.task, server.task])
    assert await asyncio.to_thread(health.ping_redis) == "limited"
