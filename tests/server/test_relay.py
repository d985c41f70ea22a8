"""A server sends its events through Redis only while another could be listening."""

import asyncio
from datetime import timedelta
from uuid import uuid4

import msgspec

from duel2048.common import layer as layers
from duel2048.common.events.kinds import AccessChanged, DuelChanged, Event
from duel2048.common.events.layer import Layer
from duel2048.common.events.relay import Relay
from duel2048.gateway import presence


async def test_a_lone_server_sends_nothing_until_another_joins(settings, monkeypatch):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    monkeypatch.setattr(layers, "COMPANY_SECONDS", 0)
    first, own, theirs = Layer(), [], asyncio.Queue()
    monkeypatch.undo()
    sent, real_send = [], first.send
    monkeypatch.setattr(first, "send", lambda events, **options: sent.extend(events) or real_send(events, **options))
    relay, alone, in_company = Relay(own.extend, first), AccessChanged(uuid4()), AccessChanged(uuid4())
    heard = asyncio.Event()
    listening = [asyncio.create_task(first.listen(lambda events: heard.set()))]
    relay.publish([alone])
    await relay.drain()

    listening.append(asyncio.create_task(Layer().listen(theirs.put_nowait)))
    await heard.wait()
    relay.publish([in_company])
    assert (await theirs.get(), own, sent) == ([in_company], [alone, in_company], [in_company])
    for task in listening:
        task.cancel()


def test_another_servers_lease_is_company_until_well_after_it_lapses(db, clock):
    ours, theirs = uuid4(), uuid4()
    presence.renew(ours, [])
    assert not presence.has_company(ours)
    presence.renew(theirs, [])
    clock.move_to(clock.now() + presence.LEASE + timedelta(seconds=1))
    assert presence.has_company(ours)
    clock.move_to(clock.now() + presence.LEASE)
    assert not presence.has_company(ours)


def test_a_duels_event_is_understood_with_a_field_fewer_or_more():
    """Old and new servers share a Redis during an upgrade."""
    event = DuelChanged(uuid4(), 1, b"frame", {}, {})
    fields = msgspec.msgpack.decode(msgspec.msgpack.encode(event))
    for other in (fields[:-1], [*fields, "new"]):
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(other), type=Event) == event
