"""Telling the players of duels under way that they have been interrupted. `finishing` judges those that end."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction

from accounts.locking import lock_accounts
from duel2048.common import clock
from duel2048.common.limits.lateness import LateSpell
from duel2048.duels import outages, store
from duel2048.duels.locking import lock_duels
from duel2048.duels.models import Duel, Seat

MARKED_AT_ONCE = 50


def note_serving(late: Collection[LateSpell] = ()) -> None:
    """Each server calls this every `outages.NOTE_EVERY`, and a worker never does."""
    now = clock.database_now()
    caught_up = outages.note_lateness(late, now)
    if not (outages.note_uptime(now) or caught_up):
        return
    active = Duel.objects.filter(due_at__isnull=False, status=Duel.Status.ACTIVE, interrupted=False)
    if not active:
        return
    lost = outages.lost_by(active, now)
    ids = [duel.id for duel in active if outages.took_too_much(lost, duel, now)]
    for start in range(0, len(ids), MARKED_AT_ONCE):
        _mark(ids[start : start + MARKED_AT_ONCE])
        outages.note_uptime(clock.database_now())


@transaction.atomic
def _mark(duel_ids: list[UUID]) -> None:
    """It settles none: an automatic seat may be far behind, and the next note of uptime must not wait for it."""
    lock_accounts(Seat.objects.filter(duel_id__in=duel_ids, automatic=False).values_list("user_id", flat=True))
    found = lock_duels(duel_ids).values()
    duels = [seated for seated in found if not (seated.overdue or seated.duel.over or seated.duel.interrupted)]
    for seated in duels:
        seated.duel.interrupted, seated.duel.rated = True, False
    store.save(*duels)
