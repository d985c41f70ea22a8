"""What a released version, which knows only 4x4 boards, meets now that there are others."""

import asyncio
import secrets
from contextlib import AsyncExitStack

from duel2048.client import Client, events

PASSWORD = "a long way from the corner"


async def test_its_client_is_handed_no_other_board_while_a_newer_one_shares_the_account(released, each_stack):
    url, name = each_stack.url, f"ada{secrets.randbelow(10**9)}"
    async with (
        Client(url) as old,
        Client(url) as new,
        Client(url) as bob,
        Client(url) as cyd,
        AsyncExitStack() as stack,
    ):
        await old.register(name, PASSWORD)
        await new.login(name, PASSWORD)
        await bob.guest()
        await cyd.guest()
        offered = await cyd.create_invite(mode="big")
        news = await stack.enter_async_context(new.connect())
        listening = asyncio.create_task(asyncio.to_thread(released.run, "listening.py", url, old.token, offered.code))
        async with asyncio.timeout(120):
            await anext(event async for event in news if isinstance(event, events.InviteChanged))

        await new.play(await new.create_game(size=8), "left", "down")
        first, _ = await asyncio.gather(new.quick_match(mode="mini"), bob.quick_match(mode="mini"))
        async with new.join(first.id) as hers, bob.join(first.id) as his:
            await asyncio.gather(hers.ready(), his.ready())
            await hers.move("left", "down")
            await his.resign()
            second, _ = await asyncio.gather(hers.rematch(), his.rematch())
        await asyncio.gather(new.ready(second.id), bob.ready(second.id))
        usual = await new.create_game()

        seen = await listening
        await new.resign(second.id)
    assert second.id not in seen.pop("live")
    assert seen == {
        "heard": ["GameChanged", "Hello", "InviteChanged"],
        "hello": [None, None],
        "games": [usual.id],
        "duels": [],
        "queue": ["player_busy", None],
        "accept": "wrong_size",
    }
