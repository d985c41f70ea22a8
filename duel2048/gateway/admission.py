"""Admitting new sockets, many to a trip to the database, within limits that hold across processes."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Generic, Protocol, TypeVar
from uuid import UUID

from django.conf import settings
from django.db import transaction

from accounts.locking import lock_accounts, lock_free_accounts
from duel2048.common import clock
from duel2048.common.database import threads
from duel2048.common.database.batching import Batcher
from duel2048.common.database.lookups import keys
from duel2048.common.database.rows import insert_all
from duel2048.common.errors import Refused
from duel2048.common.events.publishing import recheck_sockets
from duel2048.common.limits import LIMITS, rates
from duel2048.gateway import queries
from duel2048.gateway.models import OpenSocket
from duel2048.gateway.presence import release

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


class ArrivalBatcher(Generic[_Item, _Result]):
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


def register_sockets(
    process: UUID, newcomers: Sequence[tuple[UUID | None, str]], *, wait: bool = True
) -> list[int | Refused | None]:
    """Count new sockets, each given by its account and address, as if they came one by one.

    Gives each its row's id or `limit_reached`, or, unless `wait`, None if its account is locked.
    The newest socket wins, so one that lingers never locks a player out. One whose row is deleted here is closed
    by its process.
    """
    rows = [
        OpenSocket(process_id=process, user_id=user_id, address=rates.key_of("sockets", address))
        for user_id, address in newcomers
    ]
    accounts = {row.user_id for row in rows if row.user_id}
    with transaction.atomic():
        if wait:
            lock_accounts(accounts)
        else:
            accounts = lock_free_accounts(accounts)
        ready = [row for row in rows if row.user_id is None or row.user_id in accounts]
        admitted, refused, evicted = _apply_limits(ready) if settings.RATE_LIMITS else (ready, [], [])
        insert_all(admitted)
        release([row.pk for row in evicted])
        for user_id in {row.user_id for row in evicted if row.user_id}:
            recheck_sockets(user_id)
    return [_address_is_full() if row in refused else row.pk for row in rows]


def _apply_limits(new: Sequence[OpenSocket]) -> tuple[list[OpenSocket], list[OpenSocket], list[OpenSocket]]:
    """Those admitted, those refused, and the older ones that give way."""
    now = clock.now()
    at_address: Counter[UUID] = Counter(dict(queries.count_sockets_at(keys({row.address for row in new}), now)))
    of_account: dict[UUID | None, list[OpenSocket]] = defaultdict(list)  # oldest first
    for row in queries.sockets_of(keys({row.user_id for row in new if row.user_id}), now):
        of_account[row.user_id].append(row)
    admitted, refused, evicted = [], [], []
    for row in new:
        own = of_account[row.user_id] if row.user_id else []
        leaving = own[: max(0, len(own) + 1 - LIMITS.sockets_per_account)]
        if at_address[row.address] >= LIMITS.sockets_per_address:
            oldest_here = next((old for old in own if old.address == row.address), None)
            if oldest_here is None:
                refused.append(row)
                continue
            if oldest_here not in leaving:
                leaving.append(oldest_here)
        own[:] = [*(old for old in own if old not in leaving), row]
        at_address.subtract(old.address for old in leaving)
        at_address[row.address] += 1
        admitted.append(row)
        evicted += leaving
    return admitted, refused, evicted


def _address_is_full() -> Refused:
    return Refused("limit_reached", f"An address may have {LIMITS.sockets_per_address} sockets open.")
