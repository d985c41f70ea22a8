"""Sockets that open at the same time share their trips to the database."""

import asyncio
import logging
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Generic, Protocol, TypeVar

from duel2048.common.database import threads
from duel2048.common.database.batching import Batcher
from duel2048.common.errors import Refused

_Item = TypeVar("_Item", contravariant=True)
_Result = TypeVar("_Result", covariant=True)

# More would cost less for each, but the first would wait longer, and moves would wait while a batch is answered.
MOST_AT_ONCE = 64
# While more keep coming, small batches start this far apart: a batch itself costs as much as twenty sockets in it.
GAP_SECONDS = 0.03

logger = logging.getLogger(__name__)


class Work(Protocol[_Item, _Result]):
    def __call__(self, items: Sequence[_Item], /, *, wait: bool) -> Sequence[_Result | Refused | None]:
        """An outcome for each item. Unless `wait`, None for one that would have to wait for a lock."""


class Together(Generic[_Item, _Result]):
    """Runs `work` on a thread, in batches. What would hold up a batch, or has failed one, is then done alone."""

    def __init__(self, work: Work[_Item, _Result]) -> None:
        self._work = work
        self._room = asyncio.Semaphore(MOST_AT_ONCE)

    async def run(self, item: _Item) -> _Result:
        async with self._room:
            outcome = await self._batcher.submit(item)
        if outcome is None:
            (outcome,) = await threads.FOR_PLAYERS.run(partial(self._work, [item], wait=True))
            assert outcome is not None
        if isinstance(outcome, Refused):
            raise outcome
        return outcome

    @cached_property
    def _batcher(self) -> Batcher[_Item, _Result | Refused | None]:
        return Batcher(self._run_batch, GAP_SECONDS)

    async def _run_batch(self, items: list[_Item]) -> Sequence[_Result | Refused | None]:
        try:
            return await threads.FOR_PLAYERS.run(partial(self._work, items, wait=False))
        except Refused:  # the database is down, for all alike
            raise
        except Exception:
            logger.exception("A batch of new sockets failed; each is tried alone.")
            return [None] * len(items)
