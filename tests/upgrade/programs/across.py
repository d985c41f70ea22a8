"""Two players duel, each on a server of their own."""

import asyncio
import json
import sys

from duel2048.client import Client, strategies


async def play(live):
    await live.ready()
    await live.move(strategies.casual(live.game.board))
    await live.until(lambda: live.opponent.seq == 1)


async def main(hers, his):
    async with asyncio.timeout(120), Client(hers) as ada, Client(his) as bob:
        await asyncio.gather(ada.guest(), bob.guest())
        duel = await bob.accept_invite((await ada.create_invite()).code)
        async with ada.join(duel.id) as first, bob.join(duel.id) as second:
            await asyncio.gather(play(first), play(second))
            await second.resign()
            result = await first.result()
        return {"host_won": result.winner == first.me.user.id, "moves": [player.moves for player in result.players]}


print(json.dumps(asyncio.run(main(*sys.argv[1:]))))
