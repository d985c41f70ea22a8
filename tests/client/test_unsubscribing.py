"""What a connection has unsubscribed from stays away, after a reconnect too."""

import asyncio
import secrets

import pytest

from duel2048.client import Client, events
from tests.client.support import FlakyNetwork


@pytest.fixture
async def network(embedded, closing):
    return await closing(FlakyNetwork(embedded.servers[0].port))


@pytest.fixture
async def connection(network, closing):
    return await closing((await closing(Client(network.url))).connect())


@pytest.fixture(params=["same socket", "next socket"])
def go_on(request, network, connection):
    async def maybe_reconnect():
        hello, cuts = connection.hello, iter([request.param == "next socket"])
        network.cut = lambda data, to_server: b'"ping"' in data and next(cuts, False)
        await connection.ping()
        await connection.ping()  # answered after any subscription that was sent again
        assert (connection.hello is hello) == (request.param == "same socket")

    return maybe_reconnect


async def test_an_arena(embedded, connection, go_on, guest):
    ada, heard = await guest(embedded.url), []
    await ada.register(f"p{secrets.token_hex(6)}", "slide and merge")
    left, kept = [await ada.create_arena("Friday club", 30) for _ in range(2)]
    for arena in (left, kept):
        await connection.subscribe_arena(arena.id)

    await connection.unsubscribe_arena(left.url)
    await go_on()

    connection.listeners.append(lambda event: isinstance(event, events.ArenaChanged) and heard.append(event.arena))
    for arena in (left, kept):
        await ada.end_arena(arena.id)
    await asyncio.wait_for(connection.until(lambda: any(arena.id == kept.id and arena.over for arena in heard)), 60)
    await connection.ping()
    assert left.id not in {arena.id for arena in heard}


async def play_a_listed_duel(winner, loser):
    duel, _ = await asyncio.gather(winner.quick_match(mode="big"), loser.quick_match(mode="big"))
    for player in (winner, loser):
        await player.ready(duel.id)
    return await loser.resign(duel.id)


async def test_a_feed(embedded, connection, go_on, guest):
    ada, bob, cyd, heard = *[await guest(embedded.url) for _ in range(3)], []
    left, kept = (await ada.me()).username, (await cyd.me()).username
    for user in (None, left, kept):
        await connection.subscribe_feed(user=user)

    await connection.unsubscribe_feed()
    await connection.unsubscribe_feed(user=left.upper())
    await go_on()

    connection.listeners.append(lambda event: isinstance(event, events.Feed) and heard.append(event.duel.id))
    for rival in (ada, cyd):
        duel = await play_a_listed_duel(rival, bob)
    await asyncio.wait_for(connection.until(lambda: duel.id in heard), 60)
    assert set(heard) == {duel.id}


async def test_a_players_feed_outlasts_their_name(embedded, connection, go_on, guest):
    ada, bob, cyd, heard = *[await guest(embedded.url) for _ in range(3)], []
    left, kept = (await ada.me()).username, (await cyd.me()).username
    for user in (left, kept):
        await connection.subscribe_feed(user=user)
    for player in (ada, cyd):
        await player.register(f"p{secrets.token_hex(6)}", "slide and merge")
    await go_on()
    await connection.unsubscribe_feed(user=left)

    connection.listeners.append(lambda event: isinstance(event, events.Feed) and heard.append(event.duel.id))
    for rival in (ada, cyd):
        duel = await play_a_listed_duel(rival, bob)
    await asyncio.wait_for(connection.until(lambda: duel.id in heard), 60)
    assert set(heard) == {duel.id}
