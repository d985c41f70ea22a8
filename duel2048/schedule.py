"""Work that no request starts. Celery runs it on the real stack, and the server itself on the embedded default.

Every job is safe to skip, to repeat, and to run in two processes at once.
"""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from accounts import addresses
from duel2048.analysis import working
from duel2048.arenas import rounds
from duel2048.common import clock
from duel2048.common.database import sql
from duel2048.common.database.rows import insert_all
from duel2048.common.errors import DATABASE_DOWN
from duel2048.common.limits import load, rates
from duel2048.common.models import Heartbeat
from duel2048.duels import reading, results
from duel2048.duels.locking import settle
from duel2048.duels.models import Duel
from duel2048.gateway import presence
from duel2048.house import playing as house
from duel2048.house import room
from duel2048.lifecycle import clearing
from duel2048.lobby import invites, queue
from duel2048.moderation import flagging, screening_games
from duel2048.moderation.acts.players import end_timed_bans
from duel2048.oidc import lapsing
from duel2048.play import daily
from leaderboard import ranks

SWEEP_SECONDS = 1
CHORES_SECONDS = 5
# Longer than a sweep's period, so that a sweep that runs a little late has left no duel without its timer.
LOOK_AHEAD = timedelta(seconds=1.25)
# Duels that fall due this close together share a timer and a transaction.
SLOT_MS = 50
SETTLED_AT_ONCE = 50
HOUSE_SECONDS = 0.25
# A turn that runs out of this leaves the rest to the next. One that dies holds the next up for twice as long.
LONGEST_HOUSE_TURN_SECONDS = 1
# Analysis has a short turn this often, in one process at a time, and none while a server is full or endings are late.
ANALYSIS_SECONDS = 0.5
ANALYSIS_TURN_SECONDS = 0.15
LATE_ENDING = (timedelta(seconds=0.25), timedelta(seconds=30))  # a duel that is later still is stuck, not waiting

# Gives a row only to the one process that finds the job due.
_CLAIM = """
    INSERT INTO common_heartbeat AS old (name, beat_at) VALUES (%s, %s)
    ON CONFLICT (name) DO UPDATE SET beat_at = excluded.beat_at WHERE old.beat_at <= %s RETURNING name
"""

logger = logging.getLogger(__name__)


class Chore(NamedTuple):
    run: Callable[[], object]
    every_seconds: int


CHORES = {
    "fold_ranks": Chore(ranks.fold, 4),
    "place_results": Chore(results.assign_positions, 4),  # readers do it too; this keeps their share small
    "end_timed_bans": Chore(end_timed_bans, 4),
    "end_daily_games": Chore(daily.settle_overdue, 4),
    "resign_abandoned": Chore(room.resign_abandoned, 4),
    "prune_boards": Chore(ranks.prune, 600),
    "clear_rates": Chore(rates.clear_lapsed, 600),
    "forget_origins": Chore(room.forget_origins, 600),
    "forget_screened_games": Chore(screening_games.forget_old_games, 600),
    "forget_addresses": Chore(addresses.forget_old, 600),
    "forget_processes": Chore(presence.forget_dead_processes, 600),
    "revoke_lapsed_tokens": Chore(lapsing.revoke_lapsed, 3600),
    "clear_abandoned": Chore(clearing.clear, 3600),
}


def sweep(settle_at: Callable[[datetime], object]) -> None:
    """Hand `settle_at` the moments before the next sweep at which duels fall due, settle what is late, and pair."""
    now = clock.now()
    insert_all([Heartbeat("sweep", now)], replace=True)
    deadlines = reading.deadlines_by(now + LOOK_AHEAD)
    latest_by_slot = {clock.to_ms(due_at) // SLOT_MS: due_at for due_at in deadlines if due_at > now}
    for moment in latest_by_slot.values():
        settle_at(moment)
    if deadlines and deadlines[0] <= now:
        settle_overdue()
    queue.pair_waiting()
    invites.expire_overdue()
    for arena_id in rounds.due():
        attempt(rounds.run_round, arena_id)


def settle_overdue() -> None:
    """Settles all that is due by now, so a worker that falls behind catches up in larger, cheaper batches."""
    _settle_all(reading.overdue_and_free())


def house_is_playing() -> bool:
    return house.open_seats().exists()


def play_house() -> None:
    """Store the house's moves that are due. One process takes this turn at a time, or each would think the same."""
    now = clock.now()
    Heartbeat.objects.get_or_create(name="house", defaults={"beat_at": now})
    turn, taken_until = Heartbeat.objects.filter(name="house"), now + timedelta(seconds=2 * LONGEST_HOUSE_TURN_SECONDS)
    if turn.filter(beat_at__lte=now).update(beat_at=taken_until):
        _settle_all(house.play_on(house.open_seats(), LONGEST_HOUSE_TURN_SECONDS))
        turn.filter(beat_at=taken_until).update(beat_at=now + timedelta(seconds=HOUSE_SECONDS / 2))


def _settle_all(duel_ids: list[UUID]) -> None:
    for start in range(0, len(duel_ids), SETTLED_AT_ONCE):
        batch = duel_ids[start : start + SETTLED_AT_ONCE]
        try:
            settle(*batch)
        except DATABASE_DOWN:
            raise
        except Exception:  # one duel that cannot end must not keep the others from it
            for duel_id in batch:
                attempt(settle, duel_id)


def analysis_is_wanted() -> bool:
    return working.is_wanted() or flagging.is_wanted()


def analyse_games() -> None:
    """Screening and the analyses that were asked for share a turn, so that together they take no more from duels."""
    now = clock.now()
    if analysis_is_wanted() and sql.run(_CLAIM, ["analysis", now, now - timedelta(seconds=0.8 * ANALYSIS_SECONDS)]):
        stop_at = time.monotonic() + ANALYSIS_TURN_SECONDS
        attempt(working.work, ANALYSIS_TURN_SECONDS / 2, _duels_can_spare_it)
        attempt(flagging.screen, stop_at - time.monotonic(), _duels_can_spare_it)
        working.work(stop_at - time.monotonic(), _duels_can_spare_it)


def _duels_can_spare_it() -> bool:
    now, (least, most) = clock.now(), LATE_ENDING
    return not (load.any_is_full() or Duel.objects.filter(due_at__range=(now - most, now - least)).exists())


def do_chores() -> None:
    """Run each chore that is due. The time of its last run is stored, so restarts neither skip nor hasten it."""
    for name, chore in CHORES.items():
        now = clock.now()
        if sql.run(_CLAIM, [name, now, now - timedelta(seconds=chore.every_seconds)]):
            attempt(chore.run)


def attempt(job: Callable[..., object], *args: object) -> None:
    """Run a job whose failure must not stop the next."""
    try:
        job(*args)
    except DATABASE_DOWN as error:
        logger.warning("The database failed a scheduled job: %s", str(error).partition("\n")[0])
    except Exception:
        logger.exception("A scheduled job failed.")
