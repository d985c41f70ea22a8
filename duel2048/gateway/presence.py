"""Limits on open sockets, across processes. The newest socket wins, so one that lingers never locks a player out."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Max

from accounts.locking import lock_accounts
from duel2048.common import clock
from duel2048.common.errors import Refused
from duel2048.common.events.publishing import recheck_sockets
from duel2048.common.limits import LIMITS, rates
from duel2048.duels import interruptions, outages
from duel2048.gateway.models import OpenSocket, Process

LEASE = timedelta(seconds=15)
OLDER_SERVERS_RENEW_EVERY = timedelta(seconds=5)
# Longer than an outage of Postgres: no lease is renewed in one, and forgetting a live process closes its sockets.
FORGOTTEN_AFTER = timedelta(days=1)


def renew(process: UUID, closed: Iterable[int]) -> None:
    # Timed before the note, or the lease would pass for an older server's and cover up an outage.
    lease = Process(id=process, alive_until=clock.now() + LEASE)
    note_older_servers()
    interruptions.note_serving()
    lease.save()
    release(closed)


def note_older_servers() -> None:
    """A server of version 0.1.0 keeps no record of its uptime, so its lease stands in for one."""
    if alive_until := Process.objects.aggregate(last=Max("alive_until"))["last"]:
        renewed_at = alive_until - LEASE
        outages.note_unrecorded_uptime(renewed_at, renewed_at + OLDER_SERVERS_RENEW_EVERY)


def online_among(user_ids: Iterable[UUID]) -> set[UUID | None]:
    sockets = OpenSocket.objects.filter(user_id__in=user_ids, process__alive_until__gt=clock.now())
    return set(sockets.values_list("user_id", flat=True))


def release(closed: Iterable[int]) -> None:
    OpenSocket.objects.filter(id__in=closed).delete()


def retire(process: UUID) -> None:
    Process.objects.filter(id=process).delete()


def forget_dead_processes() -> None:
    Process.objects.filter(alive_until__lt=clock.now() - FORGOTTEN_AFTER).delete()


@transaction.atomic
def admit(process: UUID, user_id: UUID | None, address: str) -> int:
    """Count a new socket, or raise `limit_reached`. A socket whose row is deleted here is closed by its process."""
    lock_accounts([user_id] if user_id else [])
    new = OpenSocket.objects.create(process_id=process, user_id=user_id, address=rates.key_of("sockets", address))
    if not settings.RATE_LIMITS:
        return new.pk
    others = OpenSocket.objects.filter(process__alive_until__gt=clock.now()).exclude(pk=new.pk)
    own = list(others.filter(user_id=user_id).order_by("-id")) if user_id else []
    evicted = own[LIMITS.sockets_per_account - 1 :]
    if others.filter(address=new.address).count() >= LIMITS.sockets_per_address:
        here = [socket for socket in own if socket.address == new.address]
        if not here:
            raise Refused("limit_reached", f"An address may have {LIMITS.sockets_per_address} sockets open.")
        evicted.append(here[-1])
    if evicted and user_id:
        release(socket.pk for socket in evicted)
        recheck_sockets(user_id)
    return new.pk
