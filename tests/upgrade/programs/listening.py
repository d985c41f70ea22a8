"""Listens, and reads every list, while a newer client of the same account plays on other boards.

It says when it is listening, by making an invite, and stops at the first change of a game that it hears of.
"""

import asyncio
import json
import sys

from duel2048.client import Client, errors, events


async def refusal(call):
    try:
        await call
    except errors.Refusal as refused:
        return refused.code


async def main(url, token, code):
    async with asyncio.timeout(120), Client(url, token) as client:
        heard = set()
        async with client.connect() as connection:
            await client.create_invite()
            async for event in connection:
                heard.add(type(event).__name__)
                if isinstance(event, events.GameChanged):
                    break
        async with client.connect() as connection:
            hello = connection.hello
        return {
            "heard": sorted(heard),
            "hello": [hello.duel and hello.duel.id, hello.last_duel and hello.last_duel.id],
            "games": [game.id async for game in client.games()],
            "duels": [duel.id async for duel in client.duels()],
            "live": [duel.id async for duel in client.duels(live=True)],
            "queue": [await refusal(client.enter_queue()), await client.leave_queue()],
            "accept": await refusal(client.accept_invite(code)),
        }


print(json.dumps(asyncio.run(main(*sys.argv[1:]))))
