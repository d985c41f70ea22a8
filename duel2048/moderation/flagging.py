"""Looking over new results for signs of cheating, in the background. Two runs at once may repeat work, never a flag."""

import math
import time
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from duel2048.common.database.lookups import keys
from duel2048.common.errors import DATABASE_DOWN
from duel2048.duels import kinds
from duel2048.duels.models import Duel
from duel2048.moderation import screening_duels, screening_games
from leaderboard.models import RatingChange, Result

ROWS_AT_ONCE = 20


def is_wanted() -> bool:
    return any(rows.exists() for rows, _ in _queues())


def screen(seconds: float = math.inf, may_go_on: Callable[[], bool] = lambda: True) -> None:
    """Oldest first, until the time is up. Each queue has a share of it, so that a flood in one holds up no other."""
    stop_at, queues = time.monotonic() + seconds, _queues()
    for number, (rows, look_at) in enumerate(queues):
        share_ends = time.monotonic() + (stop_at - time.monotonic()) / (len(queues) - number)
        while (batch := list(rows[:ROWS_AT_ONCE])) and may_go_on():
            if _work_through(batch, look_at, share_ends) < ROWS_AT_ONCE or time.monotonic() > share_ends:
                break


def _queues() -> list[tuple[QuerySet[Any], Callable[[Any], None]]]:
    """The costliest comes last, and so has whatever time the others leave."""
    changes = RatingChange.objects.filter(screened=False).order_by("id")
    results = Result.objects.filter(screened=False).select_related("game__player").order_by("id")
    duels = Duel.objects.filter(screened=False, status=Duel.Status.FINISHED).order_by("finished_at")
    return [(changes, screening_duels.screen_loss), (results, _screen_result), (duels, _screen_duel)]


def _work_through(batch: list[Any], look_at: Callable[[Any], None], stop_at: float) -> int:
    """At least one. Gives how many it has marked as screened."""
    done = []
    try:
        for row in batch:
            done.append(row.id)  # also if it fails, as one game must not block the queue
            look_at(row)
            if time.monotonic() > stop_at:
                break
    except DATABASE_DOWN:
        raise
    except Exception:
        _mark(type(batch[0]), done)
        raise
    return _mark(type(batch[0]), done)


@transaction.atomic
def _mark(model: Any, ids: list[Any]) -> int:
    """Waits for no row, so it cannot deadlock with an act or a deletion."""
    free = model.objects.filter(id__among=keys(ids)).select_for_update(skip_locked=True, no_key=True)
    return int(model.objects.filter(id__among=keys(free.values_list("id", flat=True))).update(screened=True))


def _screen_result(result: Result) -> None:
    # A solo game's other boards repeat what `score` was given.
    if result.board in ("score", "duel-score", "daily") and not result.game.player.bot:
        screening_games.screen_timing(result.game)
        if not result.game.duel_id:
            screening_games.screen_moves(result.game)


def _screen_duel(duel: Duel) -> None:
    """Nothing is at stake in a duel by invite or against the server, and a ghost's tiles are public."""
    if kinds.named(duel.kind).public or duel.contest_id:
        for seat in duel.seats.filter(user__bot=False, user__deleted=False).select_related("game__player"):
            screening_games.screen_moves(seat.game)
            if seat.user_id == duel.winner_id:
                screening_duels.screen_win(duel, seat)
