"""An n-tuple network: the points still to come from a board that has just been slid, as a sum of looked-up weights."""

import numpy as np

from duel2048.engine.evaluator.batches import Batch, Values
from duel2048.engine.evaluator.patterns import POINTS_PER_WEIGHT, Patterns


class Network:
    stuck = 0.0
    counts_points = True

    def __init__(self, patterns: Patterns) -> None:
        starts, cells = zip(*patterns.placements(), strict=True)
        self._starts, self._cells = np.array(starts, np.int32)[:, None], np.array(cells).T[::-1]
        self._powers = patterns.powers
        with np.load(patterns.path) as file:
            self._weights = file["weights"]

    def worth(self, boards: Batch) -> Values:
        size, _, count = boards.shape
        first, *rest = np.minimum(boards.reshape(size * size, count), self._powers - 1).take(self._cells, axis=0)
        places = first.astype(np.int32)
        for digits in rest:
            places *= self._powers
            places += digits
        places += self._starts
        # Whole numbers, so that every machine gives the same answer.
        steps = self._weights.take(places).sum(axis=0, dtype=np.int32)
        values: Values = np.maximum(steps, 0) * float(POINTS_PER_WEIGHT)
        return values
