"""Orders of events that a real socket meets only by chance."""

import asyncio
from unittest.mock import Mock
from uuid import uuid4

import pytest

from accounts.models import Token, User
from duel2048.common.events import topics
from duel2048.common.events.event import Event, Pending
from duel2048.common.limits import LIMITS
from duel2048.gateway.hub import TOLD_AT_ONCE, Hub
from duel2048.gateway.peer import Peer

ADA = uuid4()
HERS, DUEL = topics.account(ADA), topics.duel(uuid4())


def duel(version):
    return Event(HERS, f"duel {version}", DUEL, version, follow=DUEL)


def her_move(seq):
    return Event(HERS, f"game {seq}", "her game", seq, latest_only=True)


def his_move(seq):
    return Event(DUEL, f"progress {seq}", "his game", seq, latest_only=True)


def sent(peer):
    return [call.args[0] for call in peer.outbox.put.call_args_list]


@pytest.fixture
def hub():
    return Hub()


@pytest.fixture
def peer(hub):
    return Peer(hub, Mock(), Token(user=User(id=ADA)), 1)


def test_what_is_old_or_repeated_is_not_sent(hub, peer):
    hub.deliver([duel(2), duel(2), duel(1), his_move(5), his_move(4), his_move(5), duel(3)])
    assert sent(peer) == ["duel 2", "progress 5", "duel 3"]


def test_an_event_that_comes_while_hello_is_read_follows_it(hub, peer):
    peer.await_reply()
    hub.deliver([duel(1), duel(2)])
    assert sent(peer) == []
    peer.note(duel(1))
    peer.reply("hello")
    assert sent(peer) == ["hello", "duel 2"]


def test_a_sockets_own_move_is_not_news_but_another_devices_is(hub, peer):
    for own, latest in ((1, 1), (2, 3)):
        peer.await_reply()
        hub.deliver([her_move(own), her_move(latest)])
        peer.saw("her game", own)
        peer.reply(f"reply {own}")
    assert sent(peer) == ["reply 1", "reply 2", "game 3"]


def test_a_reply_comes_before_the_news_that_it_caused_and_holds_up_no_progress(hub, peer):
    hub.deliver([duel(1)])
    peer.await_reply()
    hub.deliver([duel(2), his_move(1)])
    peer.reply("reply")
    assert sent(peer) == ["duel 1", "progress 1", "reply", "duel 2"]


async def test_no_event_comes_before_a_reply_that_waits_for_redis(hub, peer, monkeypatch):
    async def known():
        hub.deliver([his_move(1)])

    monkeypatch.setattr(hub.interests, "known", known)
    peer.await_reply()
    peer.note(duel(1))
    await peer.await_topics()
    peer.reply("hello")
    assert sent(peer) == ["hello", "progress 1"]


def test_a_topic_is_of_interest_until_its_last_socket_leaves(hub, peer):
    hub.interests, spectator = Mock(), Peer(hub, Mock(), None, 2)
    hub.deliver([duel(1)])
    spectator.subscribe(DUEL)
    peer.leave()
    hub.interests.discard.assert_called_once_with(HERS)
    spectator.leave()
    hub.interests.discard.assert_called_with(DUEL)


def test_a_socket_that_has_left_is_sent_nothing(hub, peer):
    hub.deliver([duel(1)])
    peer.leave()
    hub.deliver([duel(2), his_move(1)])
    assert sent(peer) == ["duel 1"]


async def test_an_event_of_any_kind_reaches_its_topic_but_for_those_it_skips(hub, peer):
    spectator, told = Peer(hub, Mock(), None, 2), asyncio.Event()
    spectator.outbox.put.side_effect = lambda frame: frame == "last" and told.set()
    for each in (peer, spectator):
        each.subscribe("arena:1")
    telling = asyncio.create_task(hub.tell_spectators())
    hub.deliver([Event("arena:2", "other"), Event("arena:1", "first", skip=(HERS,)), Event("arena:1", "last")])
    await told.wait()
    telling.cancel()
    assert (sent(peer), sent(spectator)) == (["last"], ["first", "last"])


async def test_a_backlog_holds_up_no_spectator_and_loses_its_oldest(hub, peer):
    told = asyncio.Queue()
    peer.outbox.put.side_effect = told.put_nowait
    for topic in (topics.FEED, DUEL):
        peer.subscribe(topic)
    backlog = [Event(topics.FEED, str(number), can_wait=True) for number in range(LIMITS.feed_backlog + 5)]
    hub.deliver([*backlog, his_move(1)])
    telling = [asyncio.create_task(tell()) for tell in (hub.tell_backlog, hub.tell_spectators)]
    frames = [await told.get() for _ in range(LIMITS.feed_backlog + 1)]
    for task in telling:
        task.cancel()
    assert frames.pop(TOLD_AT_ONCE) == "progress 1"
    assert frames == [event.frame for event in backlog[5:]]


def test_a_batch_keeps_each_games_latest_state_and_every_other_event():
    pending = Pending()
    for event in (her_move(1), duel(1), her_move(3), his_move(1), her_move(2), duel(2)):
        pending.add(event)
    assert pending.remove_all() == [her_move(3), duel(1), his_move(1), duel(2)]
