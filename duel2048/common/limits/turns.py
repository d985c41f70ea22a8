"""Keeping one client's work from filling a line that all share."""

import asyncio
from collections.abc import Hashable
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakValueDictionary


class Turns:
    """Each client has at most `each` pieces of work under way, if that is set. The rest of its own wait for those."""

    def __init__(self, each: int | None) -> None:
        self._each = each
        self._of_clients: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, client: Hashable | None) -> AbstractAsyncContextManager[None]:
        if self._each is None or client is None:
            return nullcontext()
        return self._of_clients.setdefault(client, asyncio.Semaphore(self._each))
