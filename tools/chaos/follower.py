"""A stranger who follows `GET /results`, and asks often enough to catch endings that are half done."""

import asyncio
from typing import NoReturn, Self

from duel2048.client import Client
from tools.chaos.club import PATIENCE_SECONDS, Club
from tools.chaos.diary import Result

ASK_EVERY_SECONDS = 0.2


class Follower:
    def __init__(self, club: Club) -> None:
        self.got: list[tuple[str, Result]] = []
        self._club, self._client = club, Client(club.url, patience=PATIENCE_SECONDS)
        self._client.on_busy(lambda _: None)

    async def __aenter__(self) -> Self:
        self._cursor = await self._client.results_cursor()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.close()

    async def keep_following(self) -> NoReturn:
        while True:
            await self.catch_up()
            await asyncio.sleep(ASK_EVERY_SECONDS)

    async def catch_up(self) -> None:
        async with self._club.noting_trouble("the reader of results"):
            async for result in self._client.results(after=self._cursor, wait=False):
                self.got.append((result.duel.id, Result.of(result.duel)))
                self._cursor = result.cursor
