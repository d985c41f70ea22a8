"""Limits on open sockets, across processes. The newest socket wins, so one that lingers never locks a player out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet

from accounts.locking import lock_accounts, lock_free_accounts
from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.common.database.rows import insert_all
from duel2048.common.errors import Refused
from duel2048.common.events.publishing import recheck_sockets
from duel2048.common.limits import LIMITS, rates
from duel2048.gateway.models import OpenSocket
from duel2048.gateway.presence import release


def take(
    process: UUID, newcomers: Sequence[tuple[UUID | None, str]], *, wait: bool = True
) -> list[int | Refused | None]:
    """Count new sockets, each given by its account and address, as if they came one by one.

    Gives each its row's id or `limit_reached`, or, unless `wait`, None if its account is locked.
    A socket whose row is deleted here is closed by its process.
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
        admitted, refused, evicted = _hold_to_limits(ready) if settings.RATE_LIMITS else (ready, [], [])
        insert_all(admitted)
        release([row.pk for row in evicted])
        for user_id in {row.user_id for row in evicted if row.user_id}:
            recheck_sockets(user_id)
    return [_address_is_full() if row in refused else row.pk for row in rows]


def _hold_to_limits(new: Sequence[OpenSocket]) -> tuple[list[OpenSocket], list[OpenSocket], list[OpenSocket]]:
    """Those admitted, those refused, and the older ones that give way."""
    now = clock.now()
    at_address: Counter[UUID] = Counter(dict(_counts_at(keys({row.address for row in new}), now)))
    of_account: dict[UUID | None, list[OpenSocket]] = defaultdict(list)  # oldest first
    for row in _sockets_of(keys({row.user_id for row in new if row.user_id}), now):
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


@queries.values("address", Count("id"))
def _counts_at(addresses: Keys, now: datetime) -> QuerySet[OpenSocket, Any]:
    return OpenSocket.objects.filter(address__among=addresses, process__alive_until__gt=now).values("address")


@queries.objects()
def _sockets_of(accounts: Keys, now: datetime) -> QuerySet[OpenSocket]:
    return OpenSocket.objects.filter(user_id__among=accounts, process__alive_until__gt=now).order_by("id")


def _address_is_full() -> Refused:
    return Refused("limit_reached", f"An address may have {LIMITS.sockets_per_address} sockets open.")
