"""Hosts one arena after another: a listed classic one, then an unlisted one with other rules."""

import asyncio
import time
from contextlib import suppress

from duel2048.client import Client
from duel2048.client.errors import RateLimited
from duel2048.engine.modes import CLASSIC, modes
from tools.chaos.club import UNANSWERED, Club
from tools.chaos.diary import Diary
from tools.chaos.ways import any_rules

PODIUM_SECONDS = 30


class Organiser:
    def __init__(self, club: Club, client: Client, diary: Diary) -> None:
        self._club, self._client, self._diary = club, client, diary
        self._listed = True

    async def keep_hosting(self) -> None:
        """Until the club has closed."""
        while self._club.open:
            async with self._club.noting_trouble("the organiser"):
                with suppress(RateLimited, *UNANSWERED):  # a very long run meets the rate of new arenas
                    await self._host_one()
            await asyncio.sleep(0.5)

    async def wait_for_podiums(self) -> None:
        """Closes those that are left, of which it may not have heard. The checks name any that does not finish."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PODIUM_SECONDS):
                for arena in [arena async for arena in self._client.arenas(mine=True) if not arena.over]:
                    await self._client.end_arena(arena.id)
                    await self._client.podium(arena.id)

    async def _host_one(self) -> None:
        rules = modes(self._club.duel_seconds)[CLASSIC] if self._listed else any_rules()
        asked = None if self._listed else rules._asdict()
        arena = await self._client.create_arena("Chaos", 1, rules=asked, listed=self._listed)
        self._diary.agreed[arena.id], self._club.arena, self._listed = rules, arena.id, not self._listed
        ends = time.monotonic() + (arena.ends_at - arena.server_time).total_seconds()
        while self._club.open and time.monotonic() < ends:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
