"""The ways into a duel, which each player takes in turn."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import cycle, islice

from duel2048.client import Client, Duel, Ticket
from duel2048.client.errors import (
    ArenaClosed,
    HostBusy,
    InviteClosed,
    OwnInvite,
    PlayerBusy,
)
from duel2048.client.events import DuelChanged, Event
from duel2048.engine.board import SIZES
from duel2048.engine.house import MOVES_PER_SECOND
from duel2048.engine.modes import MODES
from duel2048.engine.rules import Rules
from tools.chaos.club import UNANSWERED, Club
from tools.chaos.diary import Diary

QUEUED_SECONDS = 3  # before a player tries the next way
SECONDS_PER_MODE = 7


def any_rules() -> Rules:
    """With a goal that a few seconds of mashing can build."""
    return Rules(random.choice(SIZES), random.choice((64, 128, 256)), random.randint(10, 20))


class Ways:
    def __init__(self, club: Club, client: Client, diary: Diary, number: int) -> None:
        self._club, self._client, self._diary = club, client, diary
        self._invite: str | None = None
        self._seated = asyncio.Event()
        classic, arena, mode = self._classic, self._arena, self._other_mode
        ways = (classic, classic, arena, arena, self._host, self._accept, mode, mode, self._house, self._ghost)
        # Neighbours begin with neighbouring ways, so that ten players try them all at once.
        self._turns = islice(cycle((*ways, classic, classic)), number, None)

    async def find_duel(self) -> Duel | None:
        """None once the club has closed."""
        async with self._client.connect() as connection:
            connection.listeners.append(self._hear)
            while self._club.open:
                if duel := await self._try(next(self._turns)):
                    return duel
            await self._close_invite()
            return await self._try(self._client.leave_queue) or await self._unfinished()

    async def _try(self, way: Callable[[], Awaitable[Duel | None]]) -> Duel | None:
        try:
            return await way()
        except PlayerBusy:
            return await self._unfinished()

    async def _unfinished(self) -> Duel | None:
        newest = await anext(self._client.duels(mode="all", page_size=1), None)
        return None if newest is None or newest.over else newest

    def _hear(self, event: Event) -> None:
        if isinstance(event, DuelChanged) and not event.duel.over:
            self._seated.set()

    async def _classic(self) -> Duel | None:
        return await self._queue(self._client.enter_queue)

    async def _other_mode(self) -> Duel | None:
        mode = MODES[1:][int(time.monotonic() / SECONDS_PER_MODE) % len(MODES[1:])]
        return await self._queue(partial(self._client.enter_queue, mode=mode))

    async def _arena(self) -> Duel | None:
        with suppress(ArenaClosed):
            if self._club.arena:
                return await self._queue(partial(self._client.enter_arena, self._club.arena))
        return None

    async def _queue(self, enter: Callable[[], Awaitable[Ticket]]) -> Duel | None:
        for _ in range(QUEUED_SECONDS):
            self._seated.clear()
            if (duel := (await enter()).duel) or not self._club.open:
                return duel
            with suppress(TimeoutError):
                await asyncio.wait_for(self._seated.wait(), 1)
        return None

    async def _host(self) -> Duel | None:
        """A host queues as well, so that two ways into a duel race for the same account."""
        await self._close_invite()
        rules = any_rules()
        with suppress(*UNANSWERED):
            self._invite = (await self._client.create_invite(rules=rules._asdict())).code
            self._club.invites.append((self._invite, rules))
            await asyncio.sleep(random.uniform(0, 2))
        return await self._classic()

    async def _accept(self) -> Duel | None:
        await asyncio.sleep(0 if self._club.invites else 0.5)
        while self._club.invites:
            code, rules = self._club.invites.pop()
            with suppress(HostBusy, InviteClosed, OwnInvite):
                return self._agreed(await self._client.accept_invite(code, size=rules.size), rules)
        return None

    async def _close_invite(self) -> None:
        if self._invite:
            with suppress(InviteClosed):
                await self._client.close_invite(self._invite)
            self._invite = None

    async def _house(self) -> Duel | None:
        level, rules = random.choice(list(MOVES_PER_SECOND)), any_rules()
        with suppress(*UNANSWERED):
            return self._agreed(await self._client.play_house(level, rules=rules._asdict()), rules)
        return await self._unfinished()

    async def _ghost(self) -> Duel | None:
        if not self._club.recordings:
            return await self._house()
        game, size = random.choice(self._club.recordings)
        with suppress(*UNANSWERED):
            return await self._client.race_ghost(game, size=size)
        return await self._unfinished()

    def _agreed(self, duel: Duel, rules: Rules) -> Duel:
        self._diary.agreed[duel.id] = rules
        return duel
