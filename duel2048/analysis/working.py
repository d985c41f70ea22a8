"""Working through the queue of analyses, a slice of a game at a time, so that a long game holds up nothing."""

import time
from collections.abc import Callable

import msgspec
from django.db import transaction

from duel2048.analysis import judged_moves
from duel2048.analysis.asking import lock_against_deletion
from duel2048.analysis.models import Analysis, Part
from duel2048.common import clock
from duel2048.engine.analysis.models import model_for
from duel2048.engine.game import new_game
from duel2048.games import log
from duel2048.games.state import rules_of

# A slice has this many inputs, divided by the cells of the board: 500 on 4x4, which take some tens of milliseconds.
INPUT_CELLS_PER_SLICE = 8000


def is_wanted() -> bool:
    return Analysis.objects.filter(queued_at__isnull=False).exists()


def work(seconds: float, may_go_on: Callable[[], bool] = lambda: True) -> None:
    """Take slices until the time is up. Awaited games come first, and otherwise they take turns."""
    stop_at = time.monotonic() + seconds
    queue = Analysis.objects.filter(queued_at__isnull=False).select_related("game").order_by("-awaited", "queued_at")
    while time.monotonic() < stop_at and may_go_on() and (analysis := queue.first()):
        try:
            _advance(analysis)
        except Exception:  # one game must not block the queue; it rejoins it when it is next asked for
            queue.filter(id=analysis.id, seq=analysis.seq).update(queued_at=None)
            raise


def _advance(analysis: Analysis) -> None:
    from duel2048.engine.analysis.games import Progress  # only a process that analyses loads NumPy

    game, seed = analysis.game, bytes(analysis.game.seed)
    if analysis.model != model_for(game.size).name:  # asked for before an upgrade
        Analysis.objects.filter(id=analysis.id).update(queued_at=None)
        return
    if analysis.progress:
        progress = msgspec.convert(analysis.progress, Progress)
    else:
        progress = Progress.at_start(new_game(seed, in_duel=game.duel_id is not None, rules=rules_of(game)))
    inputs = log.read_some(game, progress.seq + 1, INPUT_CELLS_PER_SLICE // game.size**2)
    progress.play(seed, (entry.action for entry in inputs))
    settled = progress.judge_settled()
    changes = {"seq": progress.seq, "progress": msgspec.to_builtins(progress), "queued_at": clock.now()}
    if progress.seq == game.seq:
        tail, totals = progress.conclude()
        changes |= {"queued_at": None, "totals": msgspec.to_builtins(totals), "tail": judged_moves.pack(tail)}
        if game.finished_at:
            changes["progress"] = None
    with transaction.atomic():
        if not lock_against_deletion([game]):
            changes, settled = {"queued_at": None}, []
        unchanged = Analysis.objects.filter(id=analysis.id, seq=analysis.seq, totals__isnull=True)
        if unchanged.update(**changes) and settled:
            Part.objects.create(analysis=analysis, last_seq=settled[-1].seq, moves=judged_moves.pack(settled))
