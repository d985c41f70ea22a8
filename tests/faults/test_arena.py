"""Twenty bots play an arena to its podium, through the death of every process."""

import asyncio
from contextlib import AsyncExitStack, suppress

from duel2048.client import Bot, Client, pacing
from tests.support.arenas import counted, create, every, recount

BOTS = 20
# A duel is over in about twenty moves.
RULES = {"size": 3, "goal": 32, "seconds": 10}


def first_legal(board):
    return board.legal[0]


async def test_twenty_bots_reach_a_podium_that_equals_a_recount(stack, live_player):
    async with AsyncExitStack() as closing:
        clients = [await closing.enter_async_context(Client(stack.urls[n % 2], patience=120)) for n in range(BOTS)]
        bots = [Bot(client, first_legal, pace=pacing.steady(8), sizes=[3]) for client in clients]
        ids = [(await bot.sign_up()).id for bot in bots]
        host = clients[0]
        arena = create(live_player(stack.url, host.token), rules=RULES, bots=True)
        for client in clients[:-1]:
            await client.enter_arena(arena["id"])
        leaver, *stayers = [asyncio.create_task(bot.play_arena(arena["url"])) for bot in bots[:-1]]

        async def until_finished(more):
            async def finished():
                return sum([duel.status == "finished" async for duel in host.arena_duels(arena["id"])])

            enough = await finished() + more
            while await finished() < enough:
                assert [task.exception() for task in stayers if task.done()] == []
                await asyncio.sleep(0.5)

        await until_finished(5)
        leaver.cancel()
        with suppress(asyncio.CancelledError):
            await leaver
        await clients[-1].enter_arena(arena["id"])
        stayers.append(asyncio.create_task(bots[-1].play_arena(arena["url"])))
        for parts in ((stack.redis, stack.servers[0], *stack.workers), (stack.postgres, stack.servers[1])):
            for part in parts:
                part.kill()
            await asyncio.gather(*(asyncio.to_thread(part.start) for part in parts))
            await until_finished(10)
        await host.end_arena(arena["id"])
        played = await asyncio.gather(*stayers)

    reader = live_player(stack.url)
    assert reader.get(f"/arenas/{arena['id']}")["status"] == "finished"
    assert counted(reader, arena) == recount(reader, arena, ids)
    duels = every(reader, f"/arenas/{arena['id']}/duels")
    for player, own in zip(ids[1:], played, strict=True):
        stored = [duel for duel in duels if player in {side["user"]["id"] for side in duel["players"]}]
        assert {duel.id for duel in own} == {duel["id"] for duel in stored if duel["status"] == "finished"} != set()
