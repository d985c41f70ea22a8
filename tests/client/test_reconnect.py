"""No move is lost or doubled: what the server replays is exactly what `move` was given."""

import asyncio
import itertools

import pytest

from duel2048.client import Client, connection, errors, strategies
from tests.client.support import FlakyNetwork, eventually, invite_duel


@pytest.fixture
async def network(embedded, closing):
    return await closing(FlakyNetwork(embedded.servers[0].port))


@pytest.fixture
async def duelists(embedded, network, guest, closing):
    """A player behind the network, in a duel that has begun, and the opponent, who is not behind it."""
    ada, bob = await guest(network.url), await guest(embedded.url)
    duel = await invite_duel(ada, bob)
    await bob.ready(duel.id)
    live = await closing(ada.join(duel.id))
    await live.ready()
    return live, bob


async def play(live, count, made):
    for _ in range(count):
        made.append(strategies.strong(live.game.board))
        assert await live.move(made[-1])


async def stored(live, opponent):
    await opponent.resign(live.duel.id)
    await live.result()
    return (await opponent.replay(live.game.id)).actions


async def test_sockets_cut_before_an_input_or_between_its_commit_and_its_reply(network, duelists):
    live, bob = duelists
    inputs, replies, made = itertools.count(1), itertools.count(1), []

    def cut(data, to_server):
        if to_server:
            return b'"input"' in data and next(inputs) % 7 == 0
        return b'"steps"' in data and next(replies) % 5 == 0

    network.cut = cut
    await play(live, 30, made)
    assert next(replies) > 35  # so 7 replies were lost
    assert network.cuts > 7  # and some inputs
    assert await stored(live, bob) == made


async def test_a_socket_that_dies_silently_is_replaced(network, duelists, monkeypatch):
    live, bob = duelists
    monkeypatch.setattr(connection, "REPLY_SECONDS", 0.5)
    made = []
    network.go_silent()
    await play(live, 3, made)
    monkeypatch.undo()
    assert await stored(live, bob) == made


async def test_moves_made_in_an_outage_keep_their_order_even_if_their_caller_gives_up(network, duelists):
    live, bob = duelists
    network.down = True
    network.disconnect()
    made = ["left", "down", "right", "down", "left"]
    moves = [asyncio.create_task(live.move(direction)) for direction in made]
    await eventually(lambda: not live.connection.connected)
    moves[0].cancel()
    network.down = False
    assert all(await asyncio.gather(*moves[1:]))
    assert await stored(live, bob) == made


async def test_what_happened_in_an_outage_is_known_after_it(network, duelists, closing):
    live, bob = duelists
    watching = await closing((await closing(Client(network.url))).join(live.duel.id))
    network.down = True
    network.disconnect()
    await bob.play((await bob.duel(live.duel.id)).game, "left", "down")
    await bob.resign(live.duel.id)
    network.down = False
    assert not await live.move("left")
    for view in (live, watching):
        assert (await view.result()).winner == live.me.user.id
        assert sorted(player.seq for player in view.duel.players) == [0, 2]


async def test_a_lost_rest_reply_doubles_nothing(network, guest):
    ada = await guest(network.url)
    game = await ada.create_game()
    network.cut = lambda data, to_server: not to_server and not network.cuts
    game = await ada.play(game, "left", "down", "right")
    assert (network.cuts, game.seq) == (1, 3)


async def test_an_outage_longer_than_the_patience_is_raised(network, guest):
    async with (await guest(network.url, patience=0.3)).connect() as socket:
        network.down = True
        network.disconnect()
        with pytest.raises(errors.Unreachable):
            await socket.ping()


async def test_a_duel_goes_on_through_a_kill_and_a_graceful_restart(make_cluster, guest, closing):
    server = make_cluster(servers=1, workers=0).servers[0]
    ada, bob = [await guest(server.url, patience=150) for _ in range(2)]  # a busy machine starts slowly
    duel = await invite_duel(ada, bob)
    sides = [await closing(client.join(duel.id)) for client in (ada, bob)]
    await asyncio.gather(*(live.ready() for live in sides))
    made = [], []

    def both_play():
        return asyncio.gather(*(play(live, 40, moves) for live, moves in zip(sides, made, strict=True)))

    for end in (server.kill, server.stop):
        playing, halfway = both_play(), len(made[0]) + 20
        await sides[0].until(lambda halfway=halfway: len(made[0]) >= halfway)
        end()  # blocks the loop, so the server goes with moves in flight and more to come
        await asyncio.to_thread(server.start)
        await playing
    assert [await stored(live, bob) for live in sides] == list(made)
