"""A queue with one reader. `asyncio.Queue` costs several times as much, in memory and for each frame."""

import asyncio
from typing import Generic, TypeVar

_T = TypeVar("_T")


class Inbox(Generic[_T]):
    __slots__ = ("_items", "_loop", "_reader", "awaited")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._items: list[_T] = []  # oldest first
        self._reader: asyncio.Future[_T] | None = None
        # Whether the reader is waiting. Clearing it keeps the reader waiting, whatever comes, until `release`.
        self.awaited = False

    def __len__(self) -> int:
        return len(self._items)

    def put_nowait(self, item: _T) -> None:
        self._items.append(item)
        if self.awaited:
            self.release()

    def put_first(self, item: _T) -> None:
        self._items.insert(0, item)

    def get(self) -> asyncio.Future[_T]:
        reader = self._reader = self._loop.create_future()
        self.release()
        return reader

    def release(self) -> None:
        self.awaited = not self._items
        if self._items and self._reader and not self._reader.done():
            self._reader.set_result(self._items.pop(0))

    def clear(self) -> None:
        self._items.clear()
