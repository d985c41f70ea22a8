"""Which sockets hear of a board that is not 4x4."""

import asyncio
import secrets

from duel2048.client import Client, events

PASSWORD = "a long way from the corner"


async def first(connection, kind):
    async with asyncio.timeout(60):
        return await anext(event async for event in connection if isinstance(event, kind))


async def test_it_comes_to_those_that_asked_by_address_token_or_id(embedded):
    name = f"ada{secrets.randbelow(10**9)}"
    async with Client(embedded.url) as asker, Client(embedded.url) as other, Client(embedded.url) as bob:
        await asker.register(name, PASSWORD)
        await other.login(name, PASSWORD)
        await bob.guest()
        async with asker.connect() as by_token, other.connect(all_sizes=True) as by_address, other.connect() as by_id:
            solo = await asker.create_game(size=6)
            assert (await first(by_address, events.GameChanged)).game == solo

            duel = await bob.accept_invite((await asker.create_invite(mode="mini")).code, size=3)
            await by_id.subscribe(duel.id)
            hellos = []
            for client, all_sizes in ((asker, False), (other, True), (other, False)):
                async with client.connect(all_sizes=all_sizes) as connection:
                    hellos.append(connection.hello.duel and connection.hello.duel.id)
            assert hellos == [duel.id, duel.id, None]

            await bob.resign(duel.id)
            for connection in (by_token, by_address, by_id):
                assert (await first(connection, events.GameChanged)).game.duel == duel.id
                assert (await first(connection, events.DuelChanged)).duel.over
        async with asker.connect() as plain, asker.connect(all_sizes=True) as asking:
            assert (plain.hello.last_duel, asking.hello.last_duel.id) == (None, duel.id)
