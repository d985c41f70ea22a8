"""When no server could store moves. Running servers keep a record of their uptime, and an outage is a gap in it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Max, Value
from django.db.models.functions import Greatest

from duel2048.duels import queries
from duel2048.duels.models import Uptime

NOTE_EVERY = timedelta(seconds=1)
# A shorter gap is only a note that came late.
SHORTEST = timedelta(seconds=2)
MOST_LOST = timedelta(seconds=10)
KEPT = timedelta(days=1)


class Outage(NamedTuple):
    since: datetime
    until: datetime


def note_uptime(now: datetime) -> bool:
    """Record that a server can store moves, now and until its next note. Says whether an outage has just ended."""
    until = now + NOTE_EVERY
    if Uptime.objects.filter(until__gte=now - SHORTEST).update(until=Greatest("until", Value(until))):
        return False
    if last := Uptime.objects.aggregate(last=Max("until"))["last"]:
        Uptime.objects.filter(until__lt=last - KEPT).delete()
    Uptime.objects.create(since=now, until=until)
    return last is not None


def known(now: datetime) -> list[Outage]:
    """Those on record, and one that still lasts. Nothing is known of the time before the first note."""
    outages: list[Outage] = []
    reached = None
    for since, until in [*queries.uptimes(), (now, now)]:
        if reached and since - reached > SHORTEST:
            outages.append(Outage(reached, since))
        reached = max(reached or until, until)
    return outages


def interrupt(outages: list[Outage], starts_at: datetime | None, ends_at: datetime | None) -> bool:
    """Whether they took too much, in all, of the clock of a duel with these times."""
    if starts_at is None or ends_at is None:
        return False
    overlaps = (min(until, ends_at) - max(since, starts_at) for since, until in outages)
    return sum((overlap for overlap in overlaps if overlap > timedelta()), timedelta()) > MOST_LOST
