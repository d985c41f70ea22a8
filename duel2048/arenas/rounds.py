"""A round starts or finishes an arena if that is due, and pairs all who wait in it. Rounds may overlap.

For a format that has rounds of its own, it takes the tournament one step on instead.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.locking import can_play, lock_accounts
from duel2048.arenas import formats, pairings, reading, room, tournaments
from duel2048.arenas.models import DUEL_KIND, Arena, Standing
from duel2048.arenas.rules import Pair, Waiting, pair_all
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.database.rows import save_all
from duel2048.common.limits import load
from duel2048.duels import kinds
from duel2048.duels.creating import Entrant
from duel2048.duels.models import Seat
from duel2048.duels.terms import terms_of
from duel2048.lobby import tickets
from duel2048.lobby.entering import enter
from duel2048.lobby.models import Ticket

# Players get ready as soon as they hear, which would slow the rest of a start that came in small parts.
PAIRS_AT_ONCE = 250
# Those who finish between two rounds are paired together, which gives a choice of opponents.
SHORTEST_GAP = timedelta(seconds=0.5)
# With no round for this long, the worker is late, and a player's own request runs one.
WORKER_GOES_FIRST = timedelta(seconds=2)
# A person looks at their result before they join again.
BETWEEN_DUELS = timedelta(seconds=10)


def due() -> list[UUID]:
    """Those to start or finish, tournaments, and those in which somebody waits. An idle one costs the sweep nothing."""
    now = clock.now()
    somebody_waits = Exists(Ticket.objects.filter(arena_id=OuterRef("id"), expires_at__gt=now))
    in_rounds = ~Q(format=formats.ARENA)
    arenas = _begun(now).filter(Q(status=Arena.Status.SCHEDULED) | Q(ends_at__lte=now) | in_rounds | somebody_waits)
    return list(arenas.values_list("id", flat=True))


def run_round(arena_id: UUID, gap: timedelta = SHORTEST_GAP) -> bool:
    """Unless the last one began less than `gap` ago."""
    now = clock.now()
    if not _begun(now).filter(id=arena_id).exclude(last_round_at__gt=now - gap).update(last_round_at=now):
        return False
    arena = reading.find(arena_id)
    if status_due(arena, now) != arena.status:
        arena = _bring_up_to_date(arena_id)
    if arena.in_rounds:
        tournaments.advance(arena, now)
        return True
    pairs = room.those_that_fit(_choose_pairs(arena, now)) if arena.is_open(now) and not load.any_is_full() else []
    for start in range(0, len(pairs), PAIRS_AT_ONCE):
        _seat(arena, pairs[start : start + PAIRS_AT_ONCE])
    return True


def _begun(now: datetime) -> QuerySet[Arena]:
    return Arena.objects.filter(status__in=Arena.UNFINISHED, starts_at__lte=now)


def _choose_pairs(arena: Arena, now: datetime) -> list[Pair]:
    since = dict(Ticket.objects.filter(arena_id=arena.id, expires_at__gt=now).values_list("user_id", "queued_at"))
    if len(since) < 2:
        return []
    rows = arena.standings.filter(user__among=keys(since))
    columns = rows.values_list("user_id", "points", "last_opponent_id", "meetings_running")
    waiting = [Waiting(user_id, points, since[user_id], last, meetings) for user_id, points, last, meetings in columns]
    return pair_all(waiting, now, others_play=_others_play(arena, list(since), now))


def _others_play(arena: Arena, waiting: list[UUID], now: datetime) -> bool:
    """Whether someone else is in a duel, or has just finished one and may be back in a moment."""
    playing = Seat.objects.filter(duel__contest_id=arena.id, duel__finished_at=None).values("entry_id")
    others = reading.shown(arena).exclude(user__among=keys(waiting))
    return others.filter(Q(id__in=playing) | Q(last_duel_at__gt=now - BETWEEN_DUELS)).exists()


@transaction.atomic
def _seat(arena: Arena, pairs: Sequence[Pair]) -> None:
    """Leaves out each pair of which one has gone since it was chosen. The other waits for the next round."""
    users = lock_accounts(player.user_id for pair in pairs for player in pair)
    now = clock.database_now()
    rows = {row.user_id: row for row in Standing.objects.filter(arena=arena, user_id__in=users)}
    held = Ticket.objects.filter(arena_id=arena.id, user_id__in=users, expires_at__gt=now)
    entrants = {(t.user_id, t.queued_at): Entrant(users[t.user_id], entry_id=rows[t.user_id].id) for t in held}
    # A ban, or being marked as a bot, can come after a ticket was taken.
    void = {user.id for user in users.values() if user.bot != arena.bots or not can_play(user, now)}
    seated = []
    for pair in pairs:
        first, second = (entrants.get((player.user_id, player.queued_at)) for player in pair)
        if first and second and void.isdisjoint((first.user.id, second.user.id)):
            _note_meeting(rows[first.user.id], second.user.id)
            _note_meeting(rows[second.user.id], first.user.id)
            seated.append((first, second))
    enter(seated, kinds.named(DUEL_KIND), terms_of(arena), now, contest_id=arena.id)
    tickets.drop([user_id for user_id, _ in entrants if user_id in void])
    if reading.find(arena.id, lock=True).is_open(now):
        save_all(list(rows.values()), ("last_opponent_id", "meetings_running"))
    else:
        transaction.set_rollback(True)


def _note_meeting(standing: Standing, opponent_id: UUID) -> None:
    standing.meetings_running = standing.meetings_running + 1 if standing.last_opponent_id == opponent_id else 1
    standing.last_opponent_id = opponent_id


def status_due(arena: Arena, now: datetime) -> str:
    """The status that the clock and its duels give an arena that is not cancelled."""
    if now < arena.starts_at:
        return Arena.Status.SCHEDULED
    if now < arena.ends_at or arena.duels.filter(finished_at=None).exists():
        return Arena.Status.RUNNING
    return Arena.Status.FINISHED


@transaction.atomic
def _bring_up_to_date(arena_id: UUID) -> Arena:
    """Under the arena's lock, which a new duel needs too: so none is made in an arena that has finished."""
    arena = reading.find(arena_id, lock=True)
    if arena.status in Arena.UNFINISHED and (status := status_due(arena, clock.database_now())) != arena.status:
        arena.status = status
        save_version(arena)
    return arena


def save_version(arena: Arena) -> None:
    """Store a locked arena as its next version."""
    arena.version += 1
    times = ("starts_at", "ends_at", "host_starts")
    arena.save(update_fields=["name", "name_is_fixed", "listed", "entry_closed", "status", *times, "version"])
    if arena.in_rounds and arena.status == Arena.Status.FINISHED:
        pairings.break_ties(arena)  # it may have been closed in the middle of a round
