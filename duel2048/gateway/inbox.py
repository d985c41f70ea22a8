"""A queue with one reader. `asyncio.Queue` costs several times as much, in memory and for each frame."""

import asyncio
from typing import Generic, TypeVar

_T = TypeVar("_T")


class Inbox(Generic[_T]):
    __slots__ = ("_items", "_loop", "_reader")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._items: list[_T] = []  # oldest first
        self._reader: asyncio.Future[_T] | None = None

    def __len__(self) -> int:
        return len(self._items)

    def put_nowait(self, item: _T) -> None:
        reader, self._reader = self._reader, None
        if reader is None or reader.done():
            self._items.append(item)
        else:
            reader.set_result(item)

    def get(self) -> asyncio.Future[_T]:
        reader: asyncio.Future[_T] = self._loop.create_future()
        if self._items:
            reader.set_result(self._items.pop(0))
        else:
            self._reader = reader
        return reader

    def clear(self) -> None:
        self._items.clear()
