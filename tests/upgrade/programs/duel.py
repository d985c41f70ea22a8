"""Two players duel over sockets while a third watches, and then agree on a rematch."""

import asyncio
import json
import sys

from duel2048.client import Client, strategies

MOVES = 5


async def play(live):
    await live.ready()
    for _ in range(MOVES):
        await live.move(strategies.casual(live.game.board))
    await live.react("👍")


async def main(url):
    async with asyncio.timeout(120), Client(url) as ada, Client(url) as bob, Client(url) as spectator:
        await ada.guest()
        await bob.guest()
        duel = await bob.accept_invite((await ada.create_invite()).url)
        async with ada.join(duel.id) as first, bob.join(duel.id) as second, spectator.join(duel.id) as watching:
            await asyncio.gather(play(first), play(second))
            await first.until(lambda: first.opponent.seq == MOVES and second.me.user.id in first.reactions)
            await second.resign()
            result, watched = await first.result(), await watching.result()
            replay = await bob.replay(first.game.id)
            rematch, _ = await asyncio.gather(first.rematch(), second.rematch())
            await ada.resign(rematch.id)
        return {
            "host_won": result.winner == watched.winner == first.me.user.id,
            "reason": result.reason,
            "moves": [player.moves for player in watched.players],
            "reaction": first.reactions[second.me.user.id].emoji,
            "replayed": (replay.board, replay.score) == (first.game.board, first.game.score),
            "rematch_follows": rematch.previous == duel.id,
        }


print(json.dumps(asyncio.run(main(sys.argv[1]))))
