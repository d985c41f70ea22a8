"""Orders of events that a real socket meets only by chance."""

from unittest.mock import Mock
from uuid import uuid4

import pytest
from msgspec.structs import replace

from duel2048.common.events.kinds import DuelChanged, GameChanged
from duel2048.common.events.relay import Pending
from duel2048.gateway.hub import Hub
from duel2048.gateway.peer import Peer

ADA, BOB, DUEL, HER_GAME, HIS_GAME = (uuid4() for _ in range(5))


def duel(version):
    return DuelChanged(DUEL, version, b"public", {ADA: b"duel %d" % version, BOB: b"his"}, {HER_GAME: 0, HIS_GAME: 0})


def move(player, seq):
    return GameChanged(
        HER_GAME if player == ADA else HIS_GAME, player, DUEL, 2 * seq, b"%d" % seq, b"progress %d" % seq
    )


def sent(peer):
    return [call.args[0] for call in peer.wire.push.call_args_list]


@pytest.fixture
def hub():
    return Hub()


@pytest.fixture
def peer():
    return Peer(Mock(), ADA, uuid4(), 1)


def test_what_is_old_or_repeated_is_not_sent(hub, peer):
    hub.join(peer)
    hub.deliver([duel(2), duel(2), duel(1), move(BOB, 5), move(BOB, 4), move(BOB, 5), duel(3)])
    assert sent(peer) == [b"duel 2", b"progress 5", b"duel 3"]


def test_an_event_that_comes_while_hello_is_read_follows_it(hub, peer):
    hub.hold_events(peer)
    hub.deliver([duel(1), duel(2)])
    assert sent(peer) == []
    hub.follow(peer, duel(1))
    hub.join(peer)
    assert sent(peer) == [b"duel 2"]


def test_a_sockets_own_move_is_not_news_but_another_devices_is(hub, peer):
    hub.join(peer)
    for own, latest in ((1, 1), (2, 3)):
        peer.begin_input(HER_GAME)
        hub.deliver([move(ADA, own), move(ADA, latest)])
        peer.saw_own_game(HER_GAME, 2 * own)
        peer.end_input()
    assert sent(peer) == [b'{"type":"game_changed","game":3}']


def test_a_socket_that_has_left_is_sent_nothing(hub, peer):
    hub.join(peer)
    hub.deliver([duel(1)])
    hub.leave(peer)
    hub.deliver([duel(2), move(BOB, 1)])
    assert sent(peer) == [b"duel 1"]


def test_a_batch_keeps_each_games_latest_state_and_every_other_event():
    pending = Pending()
    for event in (move(ADA, 1), duel(1), move(ADA, 3), move(BOB, 1), move(ADA, 2), duel(2)):
        pending.add(event)
    assert pending.take() == [move(ADA, 3), duel(1), move(BOB, 1), duel(2)]


def test_only_a_players_own_game_in_an_active_duel_is_expected(hub, peer):
    expected = []
    hub.on_game_in_play = expected.append
    hub.join(peer)
    started = replace(duel(2), in_play={ADA: HER_GAME, BOB: HIS_GAME})
    hub.deliver([duel(1), started, duel(3)])
    hub.follow(Peer(Mock(), None, None, 2), started)
    assert expected == [HER_GAME]
