"""Many callers, one statement."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, Protocol, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Told = TypeVar("_Told", contravariant=True)

LARGEST_BATCH = 1000
SHARED_BATCH = 4
WORTHWHILE_BATCH = 32


class Waiter(Protocol[_Told]):
    """A future, or something cheaper that acts when it is told. None of these may raise."""

    def cancelled(self) -> bool: ...
    def set_result(self, result: _Told, /) -> None: ...
    def set_exception(self, error: Exception, /) -> None: ...


class Batcher(Generic[_Item, _Result]):
    """Runs one batch at a time. A batch is whatever came while the last was in flight.

    Under a steady stream that makes many small batches, which cost more than what is in them. So after a batch that
    was shared, a small one waits until `gap_seconds` after that one began. A quiet caller never waits.
    """

    def __init__(self, run: Callable[[list[_Item]], Awaitable[Sequence[_Result]]], gap_seconds: float = 0) -> None:
        self._run, self._gap_seconds = run, gap_seconds
        self._items: list[_Item] = []
        self._waiters: list[Waiter[_Result]] = []
        self._task: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()

    def submit(self, item: _Item) -> asyncio.Future[_Result]:
        future: asyncio.Future[_Result] = self._loop.create_future()
        self.add(item, future)
        return future

    def add(self, item: _Item, waiter: Waiter[_Result]) -> None:
        self._items.append(item)
        self._waiters.append(waiter)
        if self._task is None:
            self._task = self._loop.create_task(self._work())

    async def drain(self) -> None:
        if self._task:
            await self._task

    async def _work(self) -> None:
        try:
            while self._items:
                items, waiters = self._items[:LARGEST_BATCH], self._waiters[:LARGEST_BATCH]
                del self._items[:LARGEST_BATCH], self._waiters[:LARGEST_BATCH]
                began = self._loop.time()
                try:
                    results = await self._run(items)
                except Exception as error:
                    _fail(waiters, error)
                else:
                    # Once the next batch is on its way, so that the database and this process work side by side.
                    self._loop.call_soon(_answer, waiters, results)
                if self._gap_seconds and len(items) >= SHARED_BATCH and len(self._items) < WORTHWHILE_BATCH:
                    await asyncio.sleep(began + self._gap_seconds - self._loop.time())
        finally:
            self._task = None


def _answer(waiters: list[Waiter[_Result]], results: Sequence[_Result]) -> None:
    for waiter, result in zip(waiters, results, strict=True):
        if not waiter.cancelled():
            waiter.set_result(result)


def _fail(waiters: list[Waiter[_Result]], error: Exception) -> None:
    for waiter in waiters:
        if not waiter.cancelled():
            waiter.set_exception(error)
