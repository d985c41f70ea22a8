"""The search's own heuristic, `search.worth`, for a batch. It stands in on boards that have no network."""

import numpy as np

from duel2048.engine import search
from duel2048.engine.evaluator.batches import Batch, Values, closed_up

# Rounded to a binary fraction, so that sums are exact, and mirrored boards are worth the very same.
_OF_A_CELL = np.array([search.EMPTY_CELL, *(-round(1024 * power**2.5) / 1024 for power in range(1, 256))])


class Heuristic:
    stuck = search.STUCK
    counts_points = False

    def worth(self, boards: Batch) -> Values:
        lines = np.concatenate([boards, boards.swapaxes(0, 1)], axis=1)
        tiles = closed_up(lines)
        merges = ((tiles[1:] == tiles[:-1]) & (tiles[1:] != 0)).sum(axis=(0, 1), dtype=np.int32)
        cubes = lines.astype(np.int32)
        cubes *= cubes * cubes
        # The lesser of a line's rises and its falls, twice: all its steps, less the distance between its ends.
        disorder = np.abs(np.diff(cubes, axis=0)).sum(axis=(0, 1)) - np.abs(cubes[-1] - cubes[0]).sum(axis=0)
        values: Values = 2 * _OF_A_CELL.take(boards).sum(axis=(0, 1)) + search.OPEN_MERGE * merges - disorder
        return values
