"""A round starts or finishes an arena if that is due, and pairs all who wait in it. Rounds may overlap."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.locking import can_play, lock_accounts
from duel2048.arenas import reading, status
from duel2048.common import clock
from duel2048.common.database import queries
from duel2048.common.database.lookups import keys
from duel2048.common.database.rows import save_all
from duel2048.duels.creating import Entrant
from duel2048.duels.models import Arena, Duel, Seat, Standing
from duel2048.duels.terms import terms_of
from duel2048.lobby import pairing, tickets
from duel2048.lobby.entering import enter_pairs
from duel2048.lobby.models import Ticket

# Players get ready as soon as they hear, which would slow the rest of a start that came in small parts.
PAIRS_AT_ONCE = 250
# Those who finish between two rounds are paired together, which gives a choice of opponents.
SHORTEST_GAP = timedelta(seconds=0.5)
# With no round for this long, the worker is late, and a player's own request holds one.
WORKER_GOES_FIRST = timedelta(seconds=2)


def due() -> list[UUID]:
    """Those to start or finish, and those in which somebody waits. An idle one costs the sweep nothing."""
    return _due(clock.now())


@queries.column("id")
def _due(now: datetime) -> QuerySet[Arena]:
    somebody_waits = Exists(Ticket.objects.filter(arena=OuterRef("id"), expires_at__gt=now))
    return _begun(now).filter(Q(status=Arena.Status.SCHEDULED) | Q(ends_at__lte=now) | somebody_waits)


def hold(arena_id: UUID, gap: timedelta = SHORTEST_GAP) -> bool:
    """Unless the last one began less than `gap` ago."""
    now = clock.now()
    if not _begun(now).filter(id=arena_id).exclude(last_round_at__gt=now - gap).update(last_round_at=now):
        return False
    arena = reading.find(arena_id)
    if status.due(arena, now) != arena.status:
        arena = status.bring_up_to_date(arena_id)
    pairs = _choose_pairs(arena, now) if arena.is_open(now) else []
    for start in range(0, len(pairs), PAIRS_AT_ONCE):
        _seat(arena, pairs[start : start + PAIRS_AT_ONCE])
    return True


def _begun(now: datetime) -> QuerySet[Arena]:
    return Arena.objects.filter(status__in=Arena.UNFINISHED, starts_at__lte=now)


def _choose_pairs(arena: Arena, now: datetime) -> list[pairing.Pair]:
    waiting = list(Ticket.objects.filter(arena=arena, expires_at__gt=now))
    if len(waiting) < 2:
        return []
    rows = Standing.objects.filter(arena=arena, user__among=keys([ticket.user_id for ticket in waiting]))
    found = {row.user_id: row for row in rows.only("user_id", "points", "last_opponent_id")}
    last_opponents = {user_id: row.last_opponent_id for user_id, row in found.items()}
    for ticket in waiting:
        ticket.rating = found[ticket.user_id].points  # a void can have changed them since it was taken
    others_play = Seat.objects.filter(duel__arena=arena, duel__finished_at=None, standing__shown=True).exists()
    return pairing.pair_all(waiting, last_opponents, now, others_play=others_play)


@transaction.atomic
def _seat(arena: Arena, pairs: list[pairing.Pair]) -> None:
    """Leaves out each pair of which one has gone since it was chosen. The other waits for the next round."""
    users = lock_accounts(ticket.user_id for pair in pairs for ticket in pair)
    now = clock.database_now()
    rows = {row.user_id: row for row in Standing.objects.filter(arena=arena, user_id__in=users)}
    held = Ticket.objects.filter(arena=arena, user_id__in=users, expires_at__gt=now)
    entrants = {(t.user_id, t.queued_at): Entrant(users[t.user_id], t.token_id, standing=rows[t.user_id]) for t in held}
    # A ban, or being marked as a bot, can come after a ticket was taken.
    void = {user.id for user in users.values() if user.bot != arena.bots or not can_play(user, now)}
    seated = []
    for pair in pairs:
        first, second = (entrants.get((ticket.user_id, ticket.queued_at)) for ticket in pair)
        if first and second and void.isdisjoint((first.user.id, second.user.id)):
            rows[first.user.id].last_opponent_id, rows[second.user.id].last_opponent_id = second.user.id, first.user.id
            seated.append((first, second))
    save_all(list(rows.values()), ("last_opponent_id",))
    enter_pairs(seated, Duel.Kind.ARENA, terms_of(arena), now)
    tickets.drop([user_id for user_id, _ in entrants if user_id in void])
    if not reading.find(arena.id, lock=True).is_open(now):
        transaction.set_rollback(True)
