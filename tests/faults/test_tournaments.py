"""Eight bots play each format to its end, all three at once, through the death of every process."""

import asyncio
from contextlib import AsyncExitStack
from itertools import permutations

import pytest

from duel2048.client import Bot, Client
from duel2048.engine.board import DIRECTIONS
from tests.support.tournaments import recount, rounds, table

FORMATS = {"round_robin": 7, "swiss": 3, "knockout": 3}
# Nobody builds this goal, so a duel ends when both are stuck, and two who play alike draw.
RULES = {"size": 3, "goal": 512, "seconds": 120}
MOST_BEFORE_THE_TENTH_MOVE = 44  # the sum of the tiles
ALIKE = (1, 4, 5)  # by seed: some two of them meet in every format


def soon_stuck(seed):
    """To be stuck before the tenth move would be a walkover. Looking one slide ahead rules that out, for any tiles."""
    order = list(permutations(DIRECTIONS))[0 if seed in ALIKE else 3 * seed - 1]

    def strategy(board):
        def room_after(way):
            return max(len(board.slide(way).board.slide(then).board.empty_cells) for then in order)

        choose = max if sum(map(sum, board)) <= MOST_BEFORE_THE_TENTH_MOVE else min
        return choose((way for way in order if way in board.legal), key=room_after)

    return strategy


@pytest.mark.timeout(300)
async def test_eight_bots_play_each_format_to_a_table_that_equals_a_recount(stack, database, live_player):
    reader, fields, playing = live_player(stack.url), {}, []

    async def until(condition):
        while not await condition():
            assert [task.result() for task in playing if task.done() and task.exception()] == []
            await asyncio.sleep(0.2)

    async with AsyncExitStack() as closing:
        for name in FORMATS:
            bots = []
            for seed in range(1, 9):
                client = await closing.enter_async_context(Client(stack.urls[seed % 2], patience=120))
                bots.append(Bot(client, soon_stuck(seed), sizes=[3]))
            ids = [(await bot.sign_up()).id for bot in bots]
            arena = await bots[0].client.create_arena(name, format=name, rules=RULES, bots=True)
            fields[arena.id] = (bots, ids)
        for arena, (bots, _) in fields.items():
            for bot in bots:
                await bot.client.enter_arena(arena)
            await bots[-1].client.leave_queue()
            started = await bots[0].client.start_arena(arena)
            playing += [asyncio.create_task(bot.play_arena(started.short_url)) for bot in bots[:-1]]

        async def the_last_seeds_have_missed_a_round():
            # Their minute to come is cut short, which is all that is not as it would be.
            awaited = (
                "second_id IN (SELECT id FROM arenas_standing WHERE seed = 8) AND round = 1 AND due_at IS NOT NULL"
            )
            database.execute(f"UPDATE arenas_pairing SET due_at = now() WHERE {awaited}")
            return database.execute("SELECT count(*) FROM arenas_pairing WHERE outcome = 'walkover'").fetchone()[0] >= 3

        await until(the_last_seeds_have_missed_a_round)
        playing += [asyncio.create_task(bots[-1].play_arena(arena)) for arena, (bots, _) in fields.items()]

        async def duels_are_on():
            return database.execute("SELECT 1 FROM duels_duel WHERE status = 'active'").fetchone()

        await until(duels_are_on)
        under_way = database.execute("SELECT format FROM arenas_arena WHERE status = 'running'").fetchall()
        assert {name for (name,) in under_way} >= set(FORMATS)
        # Together, since each bot knows one server, and the other's living on would make it look absent.
        for part in (*stack.servers, *stack.workers, stack.redis, stack.postgres):
            part.kill()
        for parts in ((stack.postgres, stack.redis), (*stack.servers, *stack.workers)):
            await asyncio.gather(*(asyncio.to_thread(part.start) for part in parts))
        await asyncio.gather(*playing)

    for arena_id, (_, ids) in fields.items():
        arena = reader.get(f"/arenas/{arena_id}")
        assert (arena["status"], arena["round"]) == ("finished", FORMATS[arena["format"]])
        assert table(reader, arena) == recount(reader, arena, ids)
        outcomes = [pairing["outcome"] for pairings in rounds(reader, arena) for pairing in pairings]
        assert len(outcomes) == {"round_robin": 28, "swiss": 12, "knockout": 7}[arena["format"]]
        assert set(outcomes) == {"win", "walkover", "seed" if arena["format"] == "knockout" else "draw"}
        assert outcomes.count("walkover") == 1, "a fault of the server's cost somebody a duel"
