"""Many callers, one statement."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

LARGEST_BATCH = 1000


class Batcher(Generic[_Item, _Result]):
    """Runs one batch at a time. There is no timer: a batch is whatever came while the last was in flight."""

    def __init__(self, run: Callable[[list[_Item]], Awaitable[Sequence[_Result]]]) -> None:
        self._run = run
        self._items: list[_Item] = []
        self._futures: list[asyncio.Future[_Result]] = []
        self._task: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()

    def submit(self, item: _Item) -> asyncio.Future[_Result]:
        future: asyncio.Future[_Result] = self._loop.create_future()
        self._items.append(item)
        self._futures.append(future)
        if self._task is None:
            self._task = self._loop.create_task(self._work())
        return future

    async def drain(self) -> None:
        if self._task:
            await self._task

    async def _work(self) -> None:
        try:
            while self._items:
                items, futures = self._items[:LARGEST_BATCH], self._futures[:LARGEST_BATCH]
                del self._items[:LARGEST_BATCH], self._futures[:LARGEST_BATCH]
                await self._answer(items, futures)
        finally:
            self._task = None

    async def _answer(self, items: list[_Item], futures: list[asyncio.Future[_Result]]) -> None:
        try:
            results = await self._run(items)
        except Exception as error:
            for future in futures:
                if not future.done():
                    future.set_exception(error)
        else:
            for future, result in zip(futures, results, strict=True):
                if not future.done():
                    future.set_result(result)
