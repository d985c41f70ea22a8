"""The slides that could answer each new tile, with every board that they leave worked out only once.

A *gap* is a run of empty cells along a slide. Wherever in a gap the tile comes, that slide leaves the same board, and a
large board has several times fewer gaps than empty cells.
"""

from collections.abc import Callable

import numpy as np

from duel2048.engine.evaluator.batches import Batch, Tiles, Values, slide_up, turn_back, turn_each_way, with_tiles

# Boards are valued in groups of this many cells, which keeps the work in the processor's cache.
CELLS_AT_ONCE = 131_072


def best_replies(boards: Batch, tiles: Tiles, value: Callable[[Batch, Batch], Values]) -> Values:
    """For each tile, the highest value of a legal slide, or minus infinity.

    `value` gets boards and their merges from `slide_up`, so it must not care how a board is turned or mirrored.
    """
    size, turned = len(boards), turn_each_way(boards)
    empty = turned == 0
    is_first = empty.copy()  # of its gap
    is_first[1:] &= ~empty[:-1]
    cell, origin = np.nonzero(is_first.reshape(size * size, -1))
    gaps = len(cell)
    cell, origin, power = np.tile(cell, 2), np.tile(origin, 2), np.array([1, 2], np.uint8).repeat(gaps)

    # By whether the tile is further down its gap, where it can always slide, and then by its power and its gap.
    values, step = np.empty((2, 2 * gaps)), CELLS_AT_ONCE // size**2
    for some in (slice(start, start + step) for start in range(0, 2 * gaps, step)):
        before = with_tiles(turned, origin[some], cell[some], power[some])
        after, merged = slide_up(before)
        values[1, some] = value(after, merged)
        values[0, some] = np.where((after != before).any(axis=(0, 1)), values[1, some], -np.inf)

    # Gaps are numbered row by row, so a cell's gap has the highest number at or above that cell.
    numbers = np.zeros(turned.shape, np.int32)
    numbers[is_first] = np.arange(gaps)
    for row in range(1, size):
        np.maximum(numbers[row], numbers[row - 1], out=numbers[row])
    numbers += ~is_first * np.int32(2 * gaps)
    twos = slice(len(tiles.cell) // 2)
    ways = np.stack(turn_back(numbers)).reshape(4, -1).take(tiles.cell[twos] * boards.shape[2] + tiles.origin[twos], 1)
    return np.concatenate([values.take(ways).max(axis=0), values.take(ways + gaps).max(axis=0)])
