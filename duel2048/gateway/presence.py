"""A server's lease, under which its sockets count as open."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from uuid import UUID

from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.limits.lateness import LateSpell
from duel2048.duels import interruptions
from duel2048.gateway.models import OpenSocket, Process

LEASE = timedelta(seconds=15)
# Longer than an outage of Postgres: no lease is renewed in one, and forgetting a live process closes its sockets.
FORGOTTEN_AFTER = timedelta(days=1)


def renew(process: UUID, closed: Collection[int], late: Collection[LateSpell] = ()) -> None:
    interruptions.note_serving(late)
    Process(id=process, alive_until=clock.now() + LEASE).save()
    release(closed)


def online_among(user_ids: Iterable[UUID]) -> set[UUID | None]:
    sockets = OpenSocket.objects.filter(user_id__in=user_ids, process__alive_until__gt=clock.now())
    return set(sockets.values_list("user_id", flat=True))


def release(closed: Collection[int]) -> None:
    if closed:
        OpenSocket.objects.filter(id__among=keys(closed)).delete()


def retire(process: UUID) -> None:
    """Its row stays, since a socket that was given up may still be counted in on another thread."""
    Process.objects.filter(id=process).update(alive_until=clock.now())
    OpenSocket.objects.filter(process_id=process).delete()


def forget_dead_processes() -> None:
    Process.objects.filter(alive_until__lt=clock.now() - FORGOTTEN_AFTER).delete()
