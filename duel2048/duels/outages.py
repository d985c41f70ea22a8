"""Time that players lost through no fault of their own, and what that does to a duel.

Running servers keep a record of their uptime, and an outage is a gap in it. Each also records when it was late.
"""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Max, Value
from django.db.models.functions import Greatest

from duel2048.common import clock
from duel2048.common.database.rows import insert_all
from duel2048.common.limits.lateness import LateSpell
from duel2048.duels import queries
from duel2048.duels.models import Duel, Lateness, Uptime

NOTE_EVERY = timedelta(seconds=1)
# A shorter gap is only a note that came late.
SHORTEST = timedelta(seconds=2)
MOST_LOST = timedelta(seconds=10)
MOST_LOST_AT_THE_END = timedelta(seconds=2)
KEPT = timedelta(days=1)


class Lost(NamedTuple):
    since: datetime
    until: datetime


class Losses(NamedTuple):
    """Each list is in order, with no overlaps."""

    for_moves: list[Lost]
    for_anything: list[Lost]


def note_uptime(now: datetime) -> bool:
    """Record that a server can store moves, now and until its next note. Says whether an outage has just ended."""
    until = now + NOTE_EVERY
    if Uptime.objects.filter(until__gte=now - SHORTEST).update(until=Greatest("until", Value(until))):
        return False
    if last := Uptime.objects.aggregate(last=Max("until"))["last"]:
        Uptime.objects.filter(until__lt=last - KEPT).delete()
    Uptime.objects.create(since=now, until=until)
    return last is not None


def note_lateness(spells: Collection[LateSpell], now: datetime) -> bool:
    """Says whether moves have just caught up. A spell that goes on lasts until a missing note would be an outage."""
    if not spells:
        return False
    skew, at_least_until = now - clock.now(), now + NOTE_EVERY + SHORTEST
    Lateness.objects.filter(until__lt=now - KEPT).delete()
    rows = [
        Lateness(each.id, each.since + skew, each.until + skew if each.over else at_least_until, each.for_moves)
        for each in spells
    ]
    insert_all(rows, replace=True)
    return any(spell.over and spell.for_moves for spell in spells)


def lost_by(duels: Collection[Duel], now: datetime) -> Losses:
    """All that these can have lost."""
    outages, late = _outages(now), queries.lateness_after(min(duel.created_at for duel in duels))
    return Losses(
        _merged([*outages, *(Lost(since, until) for since, until, for_moves in late if for_moves)]),
        _merged([*outages, *(Lost(since, until) for since, until, _ in late)]),
    )


def _merged(lost: Iterable[Lost]) -> list[Lost]:
    merged: list[Lost] = []
    for since, until in sorted(lost):
        if merged and since <= merged[-1].until:
            merged[-1] = Lost(merged[-1].since, max(merged[-1].until, until))
        else:
            merged.append(Lost(since, until))
    return merged


def took_too_much(lost: Losses, duel: Duel, now: datetime) -> bool:
    """Whether too much of its clock has been lost in all."""
    if duel.starts_at is None or duel.ends_at is None:
        return False
    return _total(lost.for_moves, duel.starts_at, min(duel.ends_at, now)) > MOST_LOST


def took_the_end(lost: Losses, duel: Duel, now: datetime) -> bool:
    """Of a duel that ends now, or has run out of time: whether its last moves may have been kept from counting."""
    if duel.starts_at is None or duel.ends_at is None:
        return False
    end = min(duel.ends_at, now)
    return _total(_around(lost.for_moves, end), duel.starts_at, end) > MOST_LOST_AT_THE_END


def kept_from_getting_ready(losses: Losses, duel: Duel) -> bool:
    """Whether a player may have missed `ready_by` because they heard of the duel late, or were not heard."""
    lost = losses.for_anything
    return bool(_around(lost, duel.ready_by)) or _total(lost, duel.created_at, duel.ready_by) > MOST_LOST_AT_THE_END


def _outages(now: datetime) -> list[Lost]:
    """Those on record, and one that still lasts. Nothing is known of the time before the first note."""
    outages: list[Lost] = []
    reached = None
    for since, until in [*queries.uptimes(), (now, now)]:
        if reached and since - reached > SHORTEST:
            outages.append(Lost(reached, since))
        reached = max(reached or until, until)
    return outages


def _around(lost: list[Lost], moment: datetime) -> list[Lost]:
    return [each for each in lost if each.since < moment <= each.until]


def _total(lost: list[Lost], start: datetime, end: datetime) -> timedelta:
    overlaps = (min(until, end) - max(since, start) for since, until in lost)
    return sum((overlap for overlap in overlaps if overlap > timedelta()), timedelta())
