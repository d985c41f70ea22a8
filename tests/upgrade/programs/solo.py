"""A solo game with a refusal and an undo."""

import asyncio
import json
import sys

from duel2048.client import Client, errors, strategies


async def main(url):
    async with Client(url) as client:
        await client.guest()
        game, refusal = await client.create_game(), None
        try:
            await client.play(game, "undo")
        except errors.NothingToUndo as error:
            refusal = error.code
        for _ in range(10):
            before, game = game, await client.play(game, strategies.casual(game.board))
        undone = await client.play(game, "undo")
        ended = await client.end_game(game.id)
        return {
            "refusal": refusal,
            "undone": undone.board == before.board,
            "ended": [ended.status, ended.seq],
            "game": game.id,
            "token": client.token,
        }


print(json.dumps(asyncio.run(main(sys.argv[1]))))
