"""Scheduled work. Any of it may run in two processes at once."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Model, QuerySet

from duel2048.common import clock
from leaderboard.ladders import FIRST_DATED_NUMBER, NUMBERS_PER_STRETCH, kept_ladders
from leaderboard.models import Entry, RankBlock, RankDrop, Shift

DROPS_KEPT = timedelta(days=1)
_BATCH = 2000


def prune() -> None:
    """Delete the ladders of days and weeks gone by, and the drops in rank that no reader can still meet."""
    now = clock.now()
    # The hour is for processes whose clocks have not yet reached midnight.
    kept = {
        ladder.number - ladder.number % NUMBERS_PER_STRETCH
        for moment in (now - timedelta(hours=1), now)
        for ladder in kept_ladders(moment, bots=False)
        if ladder.first_day
    }
    low = FIRST_DATED_NUMBER
    for high in sorted(kept):
        for model in (Entry, Shift, RankBlock):
            _delete(model.objects.filter(ladder__gte=low, ladder__lt=high))
        low = high + NUMBERS_PER_STRETCH
    _delete(RankDrop.objects.filter(at__lt=now - DROPS_KEPT))


def _delete(rows: QuerySet[Model]) -> None:
    """In short transactions that wait for nobody, so that play is never held up."""
    deleted = _BATCH
    while deleted == _BATCH:
        with transaction.atomic():
            ids = list(rows.select_for_update(skip_locked=True).values_list("pk", flat=True)[:_BATCH])
            deleted, _ = rows.filter(pk__in=ids).delete()
