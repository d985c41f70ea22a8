"""A new account gives each list something to hold, and reads it a page of one at a time."""

import asyncio
import json
import secrets
import sys

from duel2048.client import Client, strategies

PASSWORD = "a long way from the corner"


async def count(items):
    return len([item async for item in items])


async def main(url):
    name = f"ada{secrets.randbelow(10**9)}"
    async with Client(url) as ada, Client(url) as bob:
        await ada.register(name, PASSWORD)
        await ada.login(name, PASSWORD)
        await bob.guest()
        for number in range(2):
            await ada.create_token(f"laptop {number}")
            game = await ada.create_game()
            while not game.score:
                game = await ada.play(game, strategies.casual(game.board))
            await ada.end_game(game.id)
        games = await count(ada.games(page_size=1))
        invite = await bob.create_invite(to=name)
        invites = await count(ada.invites(page_size=1))
        await ada.resign((await ada.accept_invite(invite.code)).id)
        # These hold other tests' rows, if any, and need only be readable.
        await count(ada.duels(live=True))
        await count(ada.leaderboard("rating"))
        return {
            "games": games,
            "invites": invites,
            "duels": await count(ada.duels(page_size=1)),
            "tokens": await count(ada.tokens(page_size=1)),
            "on_the_board": name in [row.user.username async for row in ada.leaderboard("score", around=name)],
            "stats": (await bob.user(name)).stats.games,
        }


print(json.dumps(asyncio.run(main(sys.argv[1]))))
