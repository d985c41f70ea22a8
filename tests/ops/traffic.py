"""Duels that are played over sockets while a test does something to the servers."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from duel2048.client import Client, strategies
from duel2048.engine.board import DIRECTIONS


class Duellist:
    def __init__(self, client, live):
        self.client = client
        self.live = live
        self.acknowledged = []

    async def play(self, stop):
        while not stop.is_set() and self.live.playing:
            board = self.live.game.board
            blocked = [direction for direction in DIRECTIONS if direction not in board.legal]
            # A blocked slide is stored like any other, and keeps a crowded board from ending the duel.
            direction = blocked[0] if blocked and len(board.empty_cells) < 3 else strategies.casual(board)
            if await self.live.move(direction):
                self.acknowledged.append(direction)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 0.05)

    async def stored_actions(self, url):
        """By the replay that the server at `url` gives, once the duel has been resigned there."""
        async with Client(url, self.client.token) as client:
            await client.resign(self.live.duel.id)
            return (await client.replay(self.live.game.id)).actions


async def each_moves_again(duellists):
    marks = [(duellist, len(duellist.acknowledged) + 3) for duellist in duellists]
    async with asyncio.timeout(60):
        for duellist, mark in marks:
            await duellist.live.until(lambda d=duellist, m=mark: len(d.acknowledged) >= m or not d.live.playing)


async def start_duel(stack, url):
    host, guest = [await stack.enter_async_context(Client(url)) for _ in range(2)]
    await asyncio.gather(host.guest(), guest.guest())
    duel = await guest.accept_invite((await host.create_invite()).code)
    pair = [Duellist(client, await stack.enter_async_context(client.join(duel.id))) for client in (host, guest)]
    await asyncio.gather(*(duellist.live.ready() for duellist in pair))
    return pair


@asynccontextmanager
async def duels_under_way(url, count):
    """The players of `count` duels. Each moves up to 20 times a second until the block ends."""
    stop = asyncio.Event()
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        pairs = await asyncio.gather(*(start_duel(stack, url) for _ in range(count)))
        duellists = [duellist for pair in pairs for duellist in pair]
        for duellist in duellists:
            tasks.create_task(duellist.play(stop))
        await each_moves_again(duellists)
        yield duellists
        stop.set()
