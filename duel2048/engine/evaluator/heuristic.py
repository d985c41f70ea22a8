"""The search's own heuristic, `search.worth`, for a batch. It stands in on boards that have no network."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from duel2048.engine import search
from duel2048.engine.evaluator.batches import Batch, Values, closed_up

# Rounded to a binary fraction, so that sums are exact, and mirrored boards are worth the very same.
_OF_A_CELL = np.array([search.EMPTY_CELL, *(-round(1024 * power**2.5) / 1024 for power in range(1, 256))])
_HIGHEST_SHORT_CUBE = 31  # of a power. Its cube fits in 16 bits, which are much quicker


class Heuristic:
    stuck = search.STUCK
    counts_points = False

    def worth(self, boards: Batch) -> Values:
        tiles = closed_up(np.concatenate([boards, boards.swapaxes(0, 1)], axis=1))
        merges = ((tiles[1:] == tiles[:-1]) & (tiles[1:] != 0)).view(np.uint8).sum(axis=(0, 1), dtype=np.uint8)
        cubes: NDArray[Any] = boards.astype(np.int16 if boards.max(initial=0) <= _HIGHEST_SHORT_CUBE else np.int32)
        cubes *= cubes * cubes
        disorder = _disorder(cubes) + _disorder(cubes.swapaxes(0, 1))
        cells = sum(_OF_A_CELL.take(row).sum(axis=0) for row in boards)  # row by row, it stays in the cache
        values: Values = 2 * cells + float(search.OPEN_MERGE) * merges - disorder
        return values


def _disorder(cubes: NDArray[Any]) -> NDArray[np.int32]:
    """The lesser of each column's rises and its falls, twice: all its steps, less the distance between its ends."""
    steps, ends = np.abs(cubes[1:] - cubes[:-1]), np.abs(cubes[-1] - cubes[0])
    disorder: NDArray[np.int32] = steps.sum(axis=(0, 1), dtype=np.int32) - ends.sum(axis=0, dtype=np.int32)
    return disorder
