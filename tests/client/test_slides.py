"""`LiveDuel.slide` plays on without waiting for the server."""

import asyncio

import pytest

from duel2048.client import Client, errors
from tests.client.support import FlakyNetwork, eventually, invite_duel


@pytest.fixture
async def network(embedded, closing):
    return await closing(FlakyNetwork(embedded.servers[0].port))


@pytest.fixture
async def ada(network, guest):
    return await guest(network.url)


@pytest.fixture
async def bob(embedded, guest):
    return await guest(embedded.url)


@pytest.fixture
async def live(ada, bob, closing):
    """Ada's side of a duel in its countdown."""
    duel = await invite_duel(ada, bob)
    await bob.ready(duel.id)
    live = await closing(ada.join(duel.id))
    await ada.ready(duel.id)
    await live.until(lambda: live.playing)
    return live


async def test_three_slides_are_whole_at_once_and_the_fourth_waits_for_its_tile(live, network):
    await live.ready()
    assert "cells" not in repr(live.duel)
    network.go_silent()
    for moves in 1, 2, 3:
        view = await live.slide(live.view.legal[0])
        assert (view.moves, view.whole, live.game.moves) == (moves, True, 0)
    fourth = asyncio.create_task(live.slide(view.legal[-1]))
    await eventually(lambda: live.view.moves == 4)
    assert (live.view.board, live.view.legal) == (view.board.slide(view.legal[-1]).board, ())
    assert live.playing
    assert not fourth.done()

    network.disconnect()
    view, game = await fourth, await live.stored()
    assert (view.board, view.score, view.legal, 4) == (game.board, game.score, game.legal, game.seq)


async def test_slides_that_must_be_sent_again_keep_their_order(live, bob):
    made = []
    for turn in range(12):  # the first are refused, as the countdown still runs
        made.append(live.view.legal[turn % len(live.view.legal)])
        view = await live.slide(made[-1])
    assert await live.move(view.legal[0])
    await live.resign()
    assert (await bob.replay(live.game.id)).actions == [*made, view.legal[0]]
    assert live.taken_back == 0


async def test_slides_that_come_too_late_are_taken_back(live, network, bob):
    await live.ready()
    await live.slide(live.view.legal[0])
    stored = await live.stored()
    network.go_silent()
    for _ in range(2):
        await live.slide(live.view.legal[0])
    await bob.resign(live.duel.id)
    network.disconnect()
    await live.result()
    assert (live.taken_back, live.view.board, live.view.moves, live.playing) == (2, stored.board, 1, False)
    assert await live.slide("left") == live.view


async def test_a_slide_that_another_device_got_ahead_of_is_a_conflict(live, network, ada, embedded, closing):
    await live.ready()
    with pytest.raises(ValueError, match="legal"):
        await live.slide("undo")
    here, there = live.view.legal[:2]
    network.go_silent()
    await live.slide(here)
    elsewhere = await (await closing(Client(embedded.url, ada.token))).play(live.game, there)
    network.disconnect()
    with pytest.raises(errors.SeqConflict):
        await live.stored()
    assert live.view.board == elsewhere.board
