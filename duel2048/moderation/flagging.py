"""Looking over new results for signs of cheating, in the background. Two runs at once may repeat work, never a flag."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from duel2048.common.database import queries
from duel2048.common.database.lookups import Keys, keys
from duel2048.common.errors import DATABASE_DOWN
from duel2048.duels import kinds
from duel2048.duels.models import Duel, Seat
from duel2048.moderation import screening_duels, screening_games
from leaderboard.models import Result

ROWS_AT_ONCE = 20


class _Job(NamedTuple):
    row_id: int | UUID
    run: Callable[[], None]


def is_wanted() -> bool:
    return bool(_next_duel() or _next_result())


def screen(seconds: float = math.inf, may_go_on: Callable[[], bool] = lambda: True) -> None:
    """Oldest first, until the time is up. Solo games have at most half of it, so that a flood holds up no duel."""
    start = time.monotonic()
    for model, next_jobs, share in ((Result, _solo_jobs, 0.5), (Duel, _duel_jobs, 1)):
        stop_at = start + share * seconds
        while (jobs := next_jobs()) and may_go_on():
            if _work_through(model, jobs, stop_at) < ROWS_AT_ONCE or time.monotonic() > stop_at:
                break


def _work_through(model: type[Result | Duel], jobs: list[_Job], stop_at: float) -> int:
    """At least one. Gives how many it has marked as screened."""
    done = []
    try:
        for job in jobs:
            done.append(job.row_id)  # also if it fails, as one game must not block the queue
            job.run()
            if time.monotonic() > stop_at:
                break
    except DATABASE_DOWN:
        raise
    except Exception:
        _mark(model, done)
        raise
    return _mark(model, done)


@transaction.atomic
def _mark(model: type[Result | Duel], ids: list[Any]) -> int:
    """Waits for no row, so it cannot deadlock with an act or a deletion."""
    free = model.objects.filter(id__among=keys(ids)).select_for_update(skip_locked=True, no_key=True)
    return model.objects.filter(id__among=keys(free.values_list("id", flat=True))).update(screened=True)


def _solo_jobs() -> list[_Job]:
    results = _waiting_results().select_related("game__player")[:ROWS_AT_ONCE] if _next_result() else []
    return [_Job(each.id, partial(screening_games.screen_game, each.game, each.game.player)) for each in results]


def _duel_jobs() -> list[_Job]:
    """Nothing is at stake in a duel by invite or against the server, and a ghost's tiles are public."""
    duels, seats = _next_duels(), defaultdict[UUID, list[Seat]](list)
    if at_stake := [duel.id for duel in duels if kinds.named(duel.kind).public or duel.contest_id]:
        for seat in _seats_in(keys(at_stake)):
            seats[seat.duel_id].append(seat)
    return [_Job(duel.id, partial(_screen_duel, duel, seats[duel.id])) for duel in duels]


def _screen_duel(duel: Duel, seats: list[Seat]) -> None:
    for seat in seats:
        screening_games.screen_game(seat.game, seat.user)
    if seats and duel.winner_id:
        loser, winner = sorted(seats, key=lambda seat: seat.user_id == duel.winner_id)
        screening_duels.screen_win(duel, winner, loser)


def _waiting_results() -> QuerySet[Result]:
    return Result.objects.filter(screened=False).order_by("id")


def _waiting_duels() -> QuerySet[Duel]:
    return Duel.objects.filter(screened=False, status="finished").order_by("finished_at")


@queries.column("id")
def _next_result() -> QuerySet[Result]:
    return _waiting_results()[:1]


@queries.column("id")
def _next_duel() -> QuerySet[Duel]:
    return _waiting_duels()[:1]


@queries.objects()
def _next_duels() -> QuerySet[Duel]:
    return _waiting_duels()[:ROWS_AT_ONCE]


@queries.objects("user", "game")
def _seats_in(duel_ids: Keys) -> QuerySet[Seat]:
    return Seat.objects.filter(duel__among=duel_ids)
