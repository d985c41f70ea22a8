"""Signs that a program made a game's moves. Each gives its reason in words, or None.

Times are when the server stored each move, not when a key was pressed: a client may hold moves back and send
them together, and so may a stalled network.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from duel2048.common.limits import LIMITS
from duel2048.engine.board import SIZE
from duel2048.games.log import Input

HAND_MOVES_PER_SECOND = 12
MASHED_MOVES_PER_SECOND = 25
BURST_MOVES = 200
# Mashing the keys is faster than a hand that plays, but ends the game: by size, within about this many moves.
MASHING_LASTS = {3: 60, 4: BURST_MOVES, 5: 900, 6: 7000, 7: LIMITS.game_inputs, 8: LIMITS.game_inputs}
FEWEST_MOVES = min(MASHING_LASTS.values())  # a shorter game can show no sign
STEADY_RUN = 300
STEADY_SHARE = 0.95
STEADY_TOLERANCE = 0.05
CLOCK_JITTER_MS = 3
SHORTEST_BEAT_MS = 20  # moves closer than this came together


def too_fast(moves: Sequence[Input], size: int = SIZE) -> str | None:
    return _outruns(moves, HAND_MOVES_PER_SECOND, MASHING_LASTS[size]) or _outruns(
        moves, MASHED_MOVES_PER_SECOND, BURST_MOVES
    )


def _outruns(moves: Sequence[Input], per_second: int, burst: int) -> str | None:
    """Time in which nothing arrived is credit for the moves that arrive next, up to one whole batch."""
    credit, last_ms = 0.0, 0
    since_ms = since_move = 0
    for number, (_, ms) in enumerate(moves):
        credit += (ms - last_ms) * per_second / 1000
        if credit >= LIMITS.actions_per_input:
            credit, since_ms, since_move = LIMITS.actions_per_input, ms, number
        credit, last_ms = credit - 1, ms
        if credit < -burst:
            return (
                f"Moves {since_move + 1:,} to {number + 1:,} arrived within {(ms - since_ms) / 1000:,.1f} "
                f"seconds. A hand does not keep up more than {per_second} moves a second, and "
                "this is too many even if some were held back and sent together."
            )
    return None


def too_regular(moves: Sequence[Input]) -> str | None:
    """A held key repeats evenly, so only changes of direction count. Moves sent together break the beat."""
    gaps = [after.ms - before.ms for before, after in pairwise(moves) if after.action != before.action]
    for start in range(0, len(gaps) - STEADY_RUN + 1, STEADY_RUN // 2):
        run = gaps[start : start + STEADY_RUN]
        beat = median(run)
        tolerance = max(CLOCK_JITTER_MS, beat * STEADY_TOLERANCE)
        steady = sum(abs(gap - beat) <= tolerance for gap in run)
        if beat >= SHORTEST_BEAT_MS and steady >= STEADY_RUN * STEADY_SHARE:
            return (
                f"Of {STEADY_RUN} changes of direction in a row, {steady} came {beat:,.0f} ms after the move "
                f"before, give or take {tolerance:,.0f} ms. A hand is never that even."
            )
    return None
