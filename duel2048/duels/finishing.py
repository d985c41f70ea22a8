"""Every ending of a duel goes through `finish`. Callers hold its locks."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from duel2048.common import clock, metrics
from duel2048.common.events.publishing import publish_events
from duel2048.duels import kinds, outages, parts, results, store
from duel2048.duels.events import feed_events
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel
from duel2048.engine.duel import Verdict, judge
from duel2048.games import store as games
from duel2048.games.events import game_changed
from duel2048.games.state import state_of
from leaderboard import record

REMATCH_SECONDS = 120


class Ending(NamedTuple):
    seated: SeatedDuel
    verdict: Verdict


def decide(seated: SeatedDuel) -> Ending | None:
    """How an unfinished duel ends, if a board or a deadline has decided it."""
    if seated.duel.status == Duel.Status.WAITING:
        return Ending(seated, Verdict("no_show", None)) if seated.duel.ready_by <= seated.now else None
    first, second = (state_of(seat.game).game for seat in seated.seats)
    verdict = judge(first, second, out_of_time=seated.overdue)
    return Ending(seated, verdict) if verdict else None


def finish(*endings: Ending) -> None:
    """End duels that were locked together."""
    if not endings:
        return
    duels = [ending.seated for ending in endings]
    rows = [seat.game for seated in duels for seat in seated.seats]
    games.close(rows, duels[0].now)
    lost = outages.lost_by([seated.duel for seated in duels], duels[0].now)
    for seated, verdict in endings:
        _conclude(seated, verdict, lost)
    finished = [each for each in duels if each.duel.status == Duel.Status.FINISHED]
    for kind, group in kinds.grouped(finished):
        for seated in kind.without_rematch(group):
            seated.duel.rematch_until = None
    _record([each for each in finished if each.kind.counted], duels[0].now)
    events = [event for row in rows for event in game_changed(state_of(row))] + store.save_for_telling(*duels)
    listed = [each for each in finished if each.kind.is_listed(each)]
    results.enter(listed)
    publish_events(events + feed_events(listed))  # together, since each batch costs the worker a trip to Redis
    for kind, group in kinds.grouped(duels):
        kind.ended(group)


def _conclude(seated: SeatedDuel, verdict: Verdict, lost: outages.Losses) -> None:
    duel, now = seated.duel, seated.now
    duel.finished_at, duel.reason = now, verdict.reason
    duel.interrupted |= outages.took_too_much(lost, duel, now) or outages.took_the_end(lost, duel, now)
    for seat in seated.seats:
        seat.closed_at = now
        if verdict.reason == "no_show" and not outages.kept_from_getting_ready(lost, duel):
            seat.aborted = seat.ready_until is None or seat.ready_until < duel.ready_by
    if duel.status == Duel.Status.WAITING:
        duel.status = Duel.Status.ABORTED
    else:
        duel.status = Duel.Status.FINISHED
        duel.rematch_until = clock.deadline(now, REMATCH_SECONDS)
        if verdict.winner is not None:
            duel.winner_id = seated.seats[verdict.winner].user_id
            seated.seats[verdict.winner].series_wins += 1
    parts.judge(seated)
    # A moderator can mark a player as a bot while the duel lasts.
    if not duel.played or duel.interrupted or seated.seats[0].user.bot != seated.seats[1].user.bot:
        duel.rated = False
    transaction.on_commit(lambda: _count(duel))


def _record(duels: list[SeatedDuel], now: datetime) -> None:
    finished = [
        record.FinishedDuel(
            [(seat.user, seat.game) for seat in seated.seats],
            seated.duel.winner_id,
            quick=seated.kind.public,
            rated=seated.duel.rated,
            mode=seated.duel.mode,
        )
        for seated in duels
    ]
    changes = record.duels(finished, now)
    for seated in duels:
        for seat in seated.seats:
            seat.rating_change = changes.get(seat.user_id)


def _count(duel: Duel) -> None:
    metrics.DUELS_ENDED.labels(duel.reason).inc()
    if duel.reason == "time" and duel.ends_at and duel.finished_at:
        metrics.DUEL_LATE_SECONDS.observe((duel.finished_at - duel.ends_at).total_seconds())
