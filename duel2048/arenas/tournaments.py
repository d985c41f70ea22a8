"""Running an arena that has rounds. Each step is safe to skip, to repeat, and to run in two processes at once."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.locking import can_play, lock_accounts
from duel2048.arenas import pairings, reading, room, standings, verdicts
from duel2048.arenas.formats import Pair, Progress
from duel2048.arenas.models import DUEL_KIND, Arena, Pairing, Standing
from duel2048.common import clock
from duel2048.common.database.lookups import keys
from duel2048.common.database.rows import save_all
from duel2048.common.limits import load
from duel2048.duels import kinds, outages
from duel2048.duels.creating import Entrant
from duel2048.duels.models import Duel
from duel2048.duels.terms import terms_of
from duel2048.lobby.entering import enter
from duel2048.lobby.models import Ticket
from duel2048.lobby.tickets import TICKET_SECONDS

FEWEST_PLAYERS = 2
PAIRS_AT_ONCE = 250
# A server that keeps a `ready` waiting for longer than this has said by then that it is late.
READY_IS_SERVED_IN = timedelta(seconds=3)


def advance(arena: Arena, now: datetime) -> None:
    """Seat the pairs who have come, give walkovers for those who have not, and begin the next round when it is time."""
    if not arena.is_open(now) or load.any_is_full():
        give_time_to_come(arena, now)  # nobody can while its host is banned, or while the server is full
        return
    _attend_to_pairs(arena, now)
    if not _round_is_over(arena) or _readiness_may_be_waiting(arena, now):
        return
    _seed_newcomers(arena.id)
    progress = pairings.progress_of(arena)
    pairs = _choose_pairs(arena, progress)  # with no lock held
    if _begin_round(arena.id, progress, pairs):
        _attend_to_pairs(arena, clock.now())


@transaction.atomic
def give_time_to_come(arena: Arena, since: datetime, seconds: int = pairings.SECONDS_TO_COME) -> None:
    """Nobody could take a ticket until `since`, so those who are awaited have at least this long from then."""
    due_at = clock.deadline(since, seconds)
    if (early := arena.pairings.filter(outcome="", due_at__lt=due_at)).exists():
        standings.raise_versions([arena.id])
        early.update(due_at=due_at)


def _attend_to_pairs(arena: Arena, now: datetime) -> None:
    awaited = list(_awaited(arena))
    holders = _ticket_holders(arena, now) if awaited else set()
    come = [pairing for pairing in awaited if _have_come(pairing, holders, now)]
    ready = room.those_that_fit(come)
    if len(ready) < len(come):
        give_time_to_come(arena, now, TICKET_SECONDS)
    for start in range(0, len(ready), PAIRS_AT_ONCE):
        _seat(arena, ready[start : start + PAIRS_AT_ONCE])
    if any(_forfeit(arena, pairing, holders, now) for pairing in awaited):
        _make_up_for_lost_time(arena, now)
        _give_walkovers(arena.id)


def _make_up_for_lost_time(arena: Arena, now: datetime) -> None:
    """A short spell of lateness gives back only a little, or a busy server would wait for ever for one who has left."""
    if refused_at := load.last_without_room():
        give_time_to_come(arena, refused_at, TICKET_SECONDS)
    would_be = Duel(created_at=now - timedelta(seconds=pairings.SECONDS_TO_COME))
    for since, until in outages.lost_by([would_be], now).for_anything:
        if until > would_be.created_at:
            give_time_to_come(
                arena, until, pairings.SECONDS_TO_COME if until - since > outages.MOST_LOST else TICKET_SECONDS
            )


def _awaited(arena: Arena) -> QuerySet[Pairing]:
    undecided = arena.pairings.filter(outcome="")
    return undecided.exclude(due_at=None).select_related("first__user", "second__user").order_by("id")


def _ticket_holders(arena: Arena, now: datetime) -> set[UUID]:
    return set(Ticket.objects.filter(arena_id=arena.id, expires_at__gt=now).values_list("user_id", flat=True))


def _can_play(row: Standing, now: datetime) -> bool:
    return row.shown and can_play(row.user, now)


def _have_come(pairing: Pairing, holders: set[UUID], now: datetime) -> bool:
    return all(_can_play(row, now) and row.user_id in holders for row in pairing.sides)


@transaction.atomic
def _seat(arena: Arena, chosen: Sequence[Pairing]) -> None:
    """Leaves out each pair of which one has gone since it was chosen."""
    locked = lock_accounts(row.user_id for pairing in chosen for row in pairing.sides)
    now = clock.database_now()
    holders = _ticket_holders(arena, now) & locked.keys()
    awaited = _awaited(arena).filter(id__among=keys(pairing.id for pairing in chosen))
    ready = [pairing for pairing in awaited if _have_come(pairing, holders, now)]
    pairs = [(_entrant(first), _entrant(second)) for first, second in (pairing.sides for pairing in ready)]
    duels = enter(pairs, kinds.named(DUEL_KIND), terms_of(arena), now, contest_id=arena.id)
    # The arena's lock comes last, so a pair may have been decided meanwhile. The others are then seated next time.
    still = _awaited(arena).filter(id__among=keys(pairing.id for pairing in ready))
    if not reading.find(arena.id, lock=True).is_open(now) or still.count() < len(ready):
        transaction.set_rollback(True)
        return
    for pairing, seated in zip(ready, duels, strict=True):
        pairing.duel, pairing.due_at = seated.duel, None
    save_all(ready, ("duel", "due_at"))


def _entrant(row: Standing) -> Entrant:
    return Entrant(row.user, entry_id=row.id)


def _forfeit(arena: Arena, pairing: Pairing, holders: set[UUID], now: datetime) -> verdicts.Verdict | None:
    """Nobody waits for a player who cannot come."""
    first, second = (_can_play(row, now) for row in pairing.sides)
    if first and second and pairing.due_at and pairing.due_at <= now:
        first, second = (row.user_id in holders for row in pairing.sides)
    return None if first and second else verdicts.of_absence(arena.system, (first, second))


@transaction.atomic
def _give_walkovers(arena_id: UUID) -> None:
    arena, now = reading.find(arena_id, lock=True), clock.database_now()
    holders, decided = _ticket_holders(arena, now), []
    for pairing in _awaited(arena) if arena.is_open(now) else ():
        if verdict := _forfeit(arena, pairing, holders, now):
            pairing.decide(verdict)
            decided.append(pairing)
    if decided:
        pairings.save(arena, decided)
        standings.raise_versions([arena_id])


def _round_is_over(arena: Arena) -> bool:
    return not arena.pairings.filter(outcome="").exists() and not arena.duels.filter(finished_at=None).exists()


def _readiness_may_be_waiting(arena: Arena, now: datetime) -> bool:
    """A `ready` that arrived in time takes back a walkover when it is served, which it cannot do in a later round."""
    lately = now - timedelta(seconds=pairings.SECONDS_TO_COME)
    met = arena.pairings.filter(round=arena.round).values("duel_id")
    missed = Duel.objects.filter(id__in=met, reason="no_show", ready_by__gt=lately).order_by("ready_by").last()
    if missed is None:
        return False
    lost = outages.lost_by([missed], now).for_anything
    late_until = [until for since, until in lost if since <= missed.ready_by]
    return now < max([missed.ready_by, *late_until]) + READY_IS_SERVED_IN


@transaction.atomic
def _seed_newcomers(arena_id: UUID) -> None:
    arena = reading.find(arena_id, lock=True)
    if not arena.round or arena.system.takes_late_entries:
        newcomers = list(reading.shown(arena).filter(seed=None).order_by("-user__rating", "number"))
        for seed, row in enumerate(newcomers, arena.standings.exclude(seed=None).count() + 1):
            row.seed = seed
        save_all(newcomers, ("seed",))


def _choose_pairs(arena: Arena, progress: Progress) -> list[Pair]:
    """None after the last round, and none at all if too few have entered or its host never started it."""
    if arena.host_starts or progress.players < FEWEST_PLAYERS or progress.round >= arena.rounds_for(progress.players):
        return []
    return arena.system.pair(progress)


@transaction.atomic
def _begin_round(arena_id: UUID, paired_from: Progress, pairs: Sequence[Pair]) -> bool:
    """With no pairs, it is over. Nothing is done if the tournament has changed while they were worked out."""
    arena, now = reading.find(arena_id, lock=True), clock.database_now()
    if not arena.is_open(now) or not _round_is_over(arena) or pairings.progress_of(arena) != paired_from:
        return False
    if pairs:
        arena.round, arena.rounds = arena.round + 1, arena.rounds_for(paired_from.players)
        _store_pairs(arena, pairs, now)
    else:
        arena.status = Arena.Status.FINISHED if arena.round else Arena.Status.CANCELLED
        arena.rounds, arena.ends_at = arena.round, clock.deadline(now, 0)
    pairings.break_ties(arena)
    arena.version += 1
    arena.save(update_fields=["round", "rounds", "status", "ends_at", "version"])
    return bool(pairs)


def _store_pairs(arena: Arena, pairs: Sequence[Pair], now: datetime) -> None:
    ids = dict(arena.standings.exclude(seed=None).values_list("seed", "id"))
    due_at = clock.deadline(now, pairings.SECONDS_TO_COME)
    rows = [
        Pairing(arena=arena, round=arena.round, first_id=ids[first], second_id=ids.get(second), due_at=due_at)
        for first, second in pairs
    ]
    byes = [row for row in rows if row.second_id is None]
    for row in byes:
        row.decide(verdicts.BYE)
    Pairing.objects.bulk_create(rows)
    pairings.recount(arena, [row.first_id for row in byes])
