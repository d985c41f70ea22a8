"""Every ending of a duel goes through `finish`. Callers hold its locks."""

from django.db import transaction

from duel2048.common import clock, metrics
from duel2048.common.publishing import publish
from duel2048.duels import store
from duel2048.duels.models import Duel
from duel2048.duels.seated import SeatedDuel
from duel2048.engine.duel import Verdict, judge
from duel2048.games import store as games
from duel2048.games.shapes import game_changed
from duel2048.games.state import state_of
from leaderboard import record

REMATCH_SECONDS = 120


def finish_if_decided(seated: SeatedDuel) -> None:
    """End an active duel that a board or the clock has decided."""
    first, second = (state_of(seat.game).game for seat in seated.seats)
    if verdict := judge(first, second, out_of_time=seated.overdue):
        finish(seated, verdict)


def finish(seated: SeatedDuel, verdict: Verdict) -> None:
    duel, now = seated.duel, seated.now
    duel.finished_at, duel.reason = now, verdict.reason
    for seat in seated.seats:
        seat.closed_at = now
        games.close(seat.game, now)
    if duel.status == Duel.Status.WAITING:
        duel.status, duel.rated = Duel.Status.ABORTED, False
    else:
        duel.status, duel.rematch_until = Duel.Status.FINISHED, clock.deadline(now, REMATCH_SECONDS)
        _record_result(seated, verdict.winner)
    publish(*(game_changed(state_of(seat.game)) for seat in seated.seats))
    store.save(seated)
    transaction.on_commit(lambda: _count(duel))


def _record_result(seated: SeatedDuel, winning_side: int | None) -> None:
    duel = seated.duel
    if winning_side is not None:
        duel.winner_id = seated.seats[winning_side].user_id
        seated.seats[winning_side].series_wins += 1
    changes = record.duel(
        [(seat.user, seat.game) for seat in seated.seats],
        winner=duel.winner_id,
        quick=duel.kind == Duel.Kind.QUICK,
        rated=duel.rated,
        now=seated.now,
    )
    for seat in seated.seats:
        seat.rating_change = changes.get(seat.user_id)


def _count(duel: Duel) -> None:
    metrics.DUELS_ENDED.labels(duel.reason).inc()
    if duel.reason == "time" and duel.ends_at and duel.finished_at:
        metrics.DUEL_LATE_SECONDS.observe((duel.finished_at - duel.ends_at).total_seconds())
