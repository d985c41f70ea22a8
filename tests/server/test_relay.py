"""A server sends its events through Redis only while another could be listening."""

import asyncio
from datetime import timedelta
from uuid import uuid4

import msgspec
import pytest

from duel2048.common.events import layer as layers
from duel2048.common.events.event import Event
from duel2048.common.events.layer import Layer
from duel2048.common.events.relay import Relay
from duel2048.gateway import presence


@pytest.fixture(autouse=True)
def layer_in_memory(settings):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}


async def test_a_lone_server_sends_nothing_until_another_joins(monkeypatch):
    monkeypatch.setattr(layers, "LISTENERS_EXPECTED_SECONDS", 0)
    first, own, theirs = Layer(), [], asyncio.Queue()
    monkeypatch.undo()
    sent, real_send = [], first.send
    monkeypatch.setattr(first, "send", lambda events, **options: sent.extend(events) or real_send(events, **options))
    relay, alone, shared = Relay(own.extend, first), Event("a", "alone"), Event("a", "shared")
    heard = asyncio.Event()
    listening = [asyncio.create_task(first.listen(lambda events: heard.set())), asyncio.create_task(relay.run())]
    relay.publish([alone])
    await relay.flush()

    listening.append(asyncio.create_task(Layer().listen(theirs.put_nowait)))
    await heard.wait()
    relay.publish([shared])
    assert (await theirs.get(), own, sent) == ([shared], [alone, shared], [shared])
    for task in listening:
        task.cancel()


def test_another_servers_lease_counts_until_well_after_it_lapses(db, clock):
    ours, theirs = uuid4(), uuid4()
    presence.renew(ours, [])
    assert not presence.has_other_servers(ours)
    presence.renew(theirs, [])
    clock.move_to(clock.now() + presence.LEASE + timedelta(seconds=1))
    assert presence.has_other_servers(ours)
    clock.move_to(clock.now() + presence.LEASE)
    assert not presence.has_other_servers(ours)


async def test_what_a_later_version_sends_costs_no_other_event_of_its_batch():
    """Old and new servers share a Redis during an upgrade."""
    heard = asyncio.Queue()
    ours, theirs = Layer(), Layer()
    listening = [asyncio.create_task(layer.listen(heard.put_nowait)) for layer in (ours, theirs)]
    assert await heard.get() == []  # a joining, so both listen
    new_type = ["arena:1", '{"type":"arena"}']
    field_more = [*msgspec.to_builtins(Event("duel:1", "frame")), "new"]
    await theirs.send([{"unknown": "shape"}, new_type, field_more])
    while not (events := await heard.get()):
        pass
    assert events == [Event(*new_type), Event("duel:1", "frame")]
    for task in listening:
        task.cancel()
