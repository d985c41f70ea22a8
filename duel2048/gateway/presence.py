"""A server's lease, under which its sockets count as open."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from uuid import UUID

from django.db.models import Max

from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.duels import interruptions, outages
from duel2048.gateway.models import OpenSocket, Process

LEASE = timedelta(seconds=15)
OLDER_SERVERS_RENEW_EVERY = timedelta(seconds=5)
# Longer than an outage of Postgres: no lease is renewed in one, and forgetting a live process closes its sockets.
FORGOTTEN_AFTER = timedelta(days=1)


def renew(process: UUID, closed: Collection[int]) -> None:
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


def release(closed: Collection[int]) -> None:
    if closed:
        OpenSocket.objects.filter(id__among=keys(closed)).delete()


def retire(process: UUID) -> None:
    Process.objects.filter(id=process).delete()


def forget_dead_processes() -> None:
    Process.objects.filter(alive_until__lt=clock.now() - FORGOTTEN_AFTER).delete()
