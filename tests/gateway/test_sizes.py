"""A socket hears of its account's boards, whatever their size and whichever token asked for them."""

import asyncio
import secrets

from duel2048.client import Client, events

PASSWORD = "a long way from the corner"


async def first(connection, kind):
    async with asyncio.timeout(60):
        return await anext(event async for event in connection if isinstance(event, kind))


async def test_a_board_of_another_size_comes_to_every_socket_of_the_account(embedded):
    name = f"ada{secrets.randbelow(10**9)}"
    async with Client(embedded.url) as asker, Client(embedded.url) as other, Client(embedded.url) as bob:
        await asker.register(name, PASSWORD)
        await other.login(name, PASSWORD)
        await bob.guest()
        async with other.connect() as listening:
            solo = await asker.create_game(size=6)
            assert (await first(listening, events.GameChanged)).game == solo

            duel = await bob.accept_invite((await asker.create_invite(mode="mini")).code, size=3)
            assert (await first(listening, events.DuelChanged)).duel.id == duel.id
            async with other.connect() as later:
                assert later.hello.duel.id == duel.id

            await bob.resign(duel.id)
            assert (await first(listening, events.GameChanged)).game.duel == duel.id
        async with other.connect() as later:
            assert later.hello.last_duel.id == duel.id
