"""Many callers, one statement."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

LARGEST_BATCH = 1000
SHARED_BATCH = 4
WORTHWHILE_BATCH = 32


class Batcher(Generic[_Item, _Result]):
    """Runs one batch at a time. A batch is whatever came while the last was in flight.

    Under a steady stream that makes many small batches, which cost more than what is in them. So after a batch that
    was shared, a small one waits until `gap_seconds` after that one began. A quiet caller never waits.
    """

    def __init__(self, run: Callable[[list[_Item]], Awaitable[Sequence[_Result]]], gap_seconds: float = 0) -> None:
        self._run, self._gap_seconds = run, gap_seconds
        self._waiting: list[tuple[_Item, asyncio.Future[_Result]]] = []
        self._running: list[tuple[_Item, asyncio.Future[_Result]]] = []
        self._waiting_since = 0.0
        self._task: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()

    def submit(self, item: _Item) -> asyncio.Future[_Result]:
        future: asyncio.Future[_Result] = self._loop.create_future()
        if not self._waiting:
            self._waiting_since = time.monotonic()
        self._waiting.append((item, future))
        self._task = self._task or self._loop.create_task(self._work())
        return future

    def waited_seconds(self) -> float:
        """Since the last time that nothing waited for a batch."""
        return time.monotonic() - self._waiting_since if self._waiting else 0

    def give_up(self, error: Exception) -> None:
        """Every caller gets this error now. The batch in flight runs on, and the rest are dropped."""
        waiting, self._waiting = self._waiting, []
        _fail([*self._running, *waiting], error)

    async def drain(self) -> None:
        if self._task:
            await self._task

    async def _work(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
                began = self._loop.time()
                self._running = batch
                await self._answer(batch)
                if self._gap_seconds and len(batch) >= SHARED_BATCH and len(self._waiting) < WORTHWHILE_BATCH:
                    await asyncio.sleep(began + self._gap_seconds - self._loop.time())
        finally:
            self._task, self._running = None, []

    async def _answer(self, batch: list[tuple[_Item, asyncio.Future[_Result]]]) -> None:
        try:
            results = await self._run([item for item, _ in batch])
            for (_, future), result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)
        except Exception as error:
            _fail(batch, error)


def _fail(batch: list[tuple[_Item, asyncio.Future[_Result]]], error: Exception) -> None:
    for _, future in batch:
        if not future.done():
            future.set_exception(error)
