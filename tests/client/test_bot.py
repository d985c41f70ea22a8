"""A bot that waits for challenges, and what a bot does when things go wrong."""

import asyncio
import sqlite3
import threading
from contextlib import closing as closed

import pytest

from duel2048.client import Bot, Client, bot, strategies
from duel2048.ops.snapshots import DATABASE_FILE
from tests.client.support import eventually, invite_duel


@pytest.fixture
def new_bot(closing):
    async def make(url, strategy=strategies.casual):
        made = Bot(await closing(Client(url)), strategy, pace=lambda board: 0.02)
        made.name = (await made.sign_up()).username
        return made

    return make


async def resign_once_started(client, duel):
    async with client.join(duel.id) as live:
        await live.ready()
        return await live.resign()


async def test_it_takes_the_oldest_challenge_that_it_can(embedded, guest, new_bot):
    robot = await new_bot(embedded.url, lambda board: board.legal[0])
    large, busy, ada, later = [await guest(embedded.url) for _ in range(4)]
    left_open = [await large.create_invite(to=robot.name, mode="big"), await busy.create_invite(to=robot.name)]
    await invite_duel(busy, large)
    invite = await ada.create_invite(to=robot.name, mode="blitz")
    left_open.append(await later.create_invite(to=robot.name))
    playing = asyncio.create_task(robot.play_challenges(duels=1))
    duel = await resign_once_started(ada, await ada.accepted(invite))
    assert [played.id for played in await playing] == [duel.id]
    assert [(await ada.invite(invite.code)).status for invite in left_open] == ["open"] * 3


async def test_it_gives_up_on_a_challenger_who_is_never_ready_and_goes_on(embedded, guest, new_bot):
    robot = await new_bot(embedded.url)
    playing = asyncio.create_task(robot.play_challenges(ready_seconds=0.1))
    for absent in await guest(embedded.url), await guest(embedded.url):
        async with absent.join((await absent.accepted(await absent.create_invite(to=robot.name))).id) as live:
            assert (await live.result()).status == "aborted"
    playing.cancel()
    await asyncio.wait([playing])
    assert playing.cancelled()


async def test_a_strategy_that_raises_resigns_first(embedded, guest, new_bot):
    robot, ada = await new_bot(embedded.url, lambda board: 1 / 0), await guest(embedded.url)
    duel = await invite_duel(robot.client, ada)
    await ada.ready(duel.id)
    with pytest.raises(ZeroDivisionError):
        await robot.play(duel)
    assert (await ada.duel(duel.id)).winner == duel.game.player


async def test_a_strategy_that_thinks_past_the_end_is_not_waited_for(embedded, guest, new_bot):
    threads, never = [], threading.Event()
    robot = await new_bot(embedded.url, lambda board: threads.append(threading.current_thread()) or never.wait())
    ada = await guest(embedded.url)
    duel = await invite_duel(robot.client, ada)
    await ada.ready(duel.id)
    playing = asyncio.create_task(robot.play(duel))
    await eventually(lambda: threads)
    await ada.resign(duel.id)
    assert (await playing).reason == "resigned"
    assert (threads[0].is_alive(), threads[0].daemon) == (True, True)  # so it cannot hold up an exit either
    never.set()


async def test_a_series_in_the_queue_is_capped_so_that_a_third_gets_a_turn(embedded, new_bot, monkeypatch):
    monkeypatch.setattr(bot, "QUEUE_SERIES", 2)
    robot, eager, third = [await new_bot(embedded.url) for _ in range(3)]
    playing = asyncio.create_task(robot.play_queue(duels=3, mode="blitz"))
    duel = await eager.client.quick_match(mode="blitz")
    waiting = asyncio.create_task(third.client.quick_match(mode="blitz"))
    await resign_once_started(eager.client, duel)
    async with eager.client.join(duel.id) as live:
        again = await live.rematch()
    await resign_once_started(eager.client, again)
    await eager.client.offer_rematch(again.id)
    last = await resign_once_started(third.client, await waiting)
    assert [played.id for played in await playing] == [duel.id, again.id, last.id]


async def test_it_plays_on_when_the_server_goes_back_to_a_backup(make_embedded, guest, new_bot):
    stack = make_embedded()
    robot, ada = await new_bot(stack.url, strategies.strong), await guest(stack.url)
    duel = await invite_duel(robot.client, ada)
    playing = asyncio.create_task(robot.play(duel))
    with closed(sqlite3.connect(stack.folder / "data" / DATABASE_FILE)) as data, closed(sqlite3.connect("")) as copy:
        async with ada.join(duel.id) as live:
            await live.ready()
            data.backup(copy)
            assert await live.until(lambda: live.opponent.seq > 40, seconds=60)
        stack.servers[0].kill()
        copy.backup(data)
        (kept,) = data.execute("SELECT MAX(seq) FROM games_game").fetchone()
    await asyncio.to_thread(stack.servers[0].start)
    async with ada.join(duel.id) as live:
        assert kept < 40
        assert await live.until(lambda: live.opponent.seq > 60 or playing.done(), seconds=60)
        await live.resign()
    assert (await playing).game.seq > 60
