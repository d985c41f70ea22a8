import asyncio
import re

import pytest
from msgspec.structs import replace

from duel2048.client import Bot, Client, errors, events, strategies
from duel2048.client.bot import IllegalMove
from duel2048.client.screens import Lines
from tests.client.support import FlakyNetwork, eventually, invite_duel


@pytest.fixture
async def sides(embedded, guest, closing):
    """Both players of a duel in its countdown."""
    clients = await guest(embedded.url), await guest(embedded.url)
    duel = await invite_duel(*clients)
    for client in clients:
        await client.ready(duel.id)
    return [await closing(client.join(duel.id)) for client in clients]


async def test_a_move_waits_for_the_start_and_everyone_sees_it(sides, embedded, closing):
    ada, bob = sides
    spectator = await closing((await closing(Client(embedded.url))).join(ada.duel.id))
    assert await ada.move("left", "down", "right")
    await ada.react("👍")
    for view in (bob, spectator):
        assert await view.until(lambda view=view: ada.me in view.duel.players and view.reactions, seconds=30)
        assert view.reactions[ada.me.user.id].emoji == "👍"
    assert (bob.opponent.seq, spectator.duel.game) == (3, None)
    assert 0 < ada.seconds_left <= 180


async def test_late_news_never_turns_the_duel_back(sides):
    ada, _ = sides
    before = ada.duel
    await ada.move("left", "down")
    latest = ada.duel
    for stale in (before, replace(before, version=1, status="waiting")):
        for listener in ada.connection.listeners:
            listener(events.DuelChanged(stale))
    assert (ada.duel.status, ada.duel.players, ada.game) == ("active", latest.players, latest.game)


async def test_an_offer_of_a_rematch_is_withdrawn_in_time_or_accepted(sides):
    ada, bob = sides
    await ada.resign()
    assert await bob.rematch(offer=False, seconds=0) is None
    assert await ada.rematch(seconds=0) is None
    assert not ada.me.wants_rematch
    first, second = await asyncio.gather(ada.rematch(), bob.rematch(offer=False))
    assert first.id == second.id
    assert first.previous == ada.duel.id


async def test_a_move_on_another_device_is_a_conflict_and_is_adopted(embedded, guest, closing):
    network = await closing(FlakyNetwork(embedded.servers[0].port))
    ada, bob = await guest(network.url), await guest(embedded.url)
    phone = await closing(Client(embedded.url, ada.token))
    duel = await invite_duel(ada, bob)
    await bob.ready(duel.id)
    live = await closing(ada.join(duel.id))
    await live.ready()
    network.go_silent()
    move = asyncio.create_task(live.move("left"))
    elsewhere = await phone.play(live.game, "down")
    network.disconnect()
    with pytest.raises(errors.SeqConflict):
        await move
    assert live.game == elsewhere


async def test_a_revoked_token_ends_the_connection(embedded, guest):
    ada = await guest(embedded.url)
    async with ada.connect() as connection:
        await ada.logout()
        with pytest.raises(errors.Unauthenticated):
            await connection.until(lambda: False)


async def test_a_cancelled_quick_match_leaves_the_queue(embedded, guest, closing):
    network, seen = await closing(FlakyNetwork(embedded.servers[0].port)), bytearray()
    network.cut = lambda data, to_server: seen.extend(data)
    waiting = asyncio.create_task((await guest(network.url)).quick_match())
    await eventually(lambda: b'"waiting"' in seen)
    waiting.cancel()
    await asyncio.wait([waiting])
    other = await guest(embedded.url)
    assert (await other.enter_queue()).status == "waiting"
    await other.leave_queue()


async def test_a_bot_whose_strategy_errs_resigns_and_says_why(embedded, guest):
    ada, bob = await guest(embedded.url), await guest(embedded.url)
    duel = await invite_duel(ada, bob)
    faulty = Bot(ada, lambda board: "north")
    error, result = await asyncio.gather(
        faulty.play(duel), Bot(bob, strategies.casual).play(duel), return_exceptions=True
    )
    assert isinstance(error, IllegalMove)
    assert (result.reason, result.winner) == ("resigned", duel.game.player)


async def test_a_batch_ahead_of_the_pace_rule_is_stored_whole(make_embedded, guest, closing):
    server = make_embedded({"DUEL2048_PACE": "50", "DUEL2048_RATE_LIMITS": "on"})
    ada, bob = await guest(server.url), await guest(server.url)
    duel = await invite_duel(ada, bob)
    await bob.ready(duel.id)
    live = await closing(ada.join(duel.id))
    await live.ready()
    assert await live.move(*["left"] * 100)
    assert (await bob.duel(duel.id)).players == live.duel.players
    assert live.game.seq == 100


async def test_plain_lines_give_the_scores_and_are_silent_between_duels(sides, capsys):
    ada, _ = sides
    screen = Lines()
    screen.shown = [ada]
    screen.refresh()
    assert re.fullmatch(r"\d:\d\d \S+ 0 \(best tile \d\) v \S+ 0 \(best tile \d\)\n", capsys.readouterr().out)
    await ada.resign()
    await ada.connection.__aexit__()
    screen.refresh()
    assert capsys.readouterr().out == ""
