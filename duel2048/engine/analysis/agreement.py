"""Whether moves are the ones that a built-in strategy would have made, worked out for many boards at once."""

from collections.abc import Sequence

import numpy as np

from duel2048.engine import strategies
from duel2048.engine.analysis.results import Move
from duel2048.engine.board import DIRECTIONS, SIZE, size_of
from duel2048.engine.evaluator.batches import batch_of
from duel2048.engine.evaluator.heuristic import Heuristic
from duel2048.engine.evaluator.lookahead import evaluator_for, slide_values
from duel2048.engine.strategies import Level

ROUNDING = 0.02  # the most by which the heuristic of a batch can differ from the search's own
# Of only two slides, one mostly leaves the corner, and a person picks as a strategy does over 9 times in 10.
FEWEST_TURNED_DOWN = 2


def agrees(level: Level, moves: Sequence[Move]) -> list[bool]:
    """For each move in which the strategy turns down enough legal slides: whether it was one that it would make."""
    found: dict[int, bool] = {}
    depths = [strategies.depth_of(level, move.board) for move in moves]
    for depth in set(depths):
        numbers = [number for number, its_depth in enumerate(depths) if its_depth == depth]
        boards = [moves[number].board for number in numbers]
        if level == "master" and size_of(boards[0]) <= SIZE:
            values = slide_values(evaluator_for(size_of(boards[0])), batch_of(boards), depth)
            best = values >= values.max(axis=0) * (1 - strategies.MASTER_EQUAL)
        else:
            values = slide_values(Heuristic(), batch_of(boards), depth)
            best = values >= values.max(axis=0) - ROUNDING
        for column in np.flatnonzero(best.sum(axis=0) + FEWEST_TURNED_DOWN <= np.isfinite(values).sum(axis=0)):
            found[numbers[column]] = bool(best[DIRECTIONS.index(moves[numbers[column]].action), column])
    return [found[number] for number in sorted(found)]
