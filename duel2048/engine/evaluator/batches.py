"""Many boards of one size in one array, and what slides and new tiles do to them.

A batch is indexed by row, by column and then by board, so that each step of a rule is one pass over adjacent bytes.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from duel2048.engine.board import Board, size_of

Batch: TypeAlias = NDArray[np.uint8]
Values: TypeAlias = NDArray[np.float64]

CHANCE_OF_A_FOUR = 0.1

_POINTS = np.array([0, *(2.0**power for power in range(1, 256))])


class Slides(NamedTuple):
    """Each board's four slides, by direction in the order of `DIRECTIONS`, and then by board."""

    legal: NDArray[np.bool_]
    boards: Batch  # only what the legal slides leave, in that order
    gained: Values  # by each of those

    def only(self, wanted: NDArray[np.bool_]) -> "Slides":
        """As if the others were blocked."""
        kept = wanted[self.legal]
        return Slides(self.legal & wanted, self.boards.compress(kept, axis=2), self.gained[kept])


class Tiles(NamedTuple):
    """Every tile that could come on each board: all the 2s, and then all the 4s."""

    boards: Batch  # with the tile in place
    origin: NDArray[np.intp]  # the number of the board that it came on
    cell: NDArray[np.intp]
    power: NDArray[np.uint8]
    chance: Values


def batch_of(boards: Sequence[Board]) -> Batch:
    size = size_of(boards[0])
    return np.frombuffer(b"".join(boards), np.uint8).reshape(len(boards), -1).T.reshape(size, size, -1).copy()


def slide_each_way(boards: Batch) -> Slides:
    size, _, count = boards.shape
    turned = boards.swapaxes(0, 1)
    # Four views in which the slide goes toward the first index.
    before = np.concatenate([boards, boards[::-1], turned, turned[::-1]], axis=2)
    lines = closed_up(before)
    merged = np.zeros((size - 1, size, 4 * count), np.uint8)
    for place in range(size - 1):
        merges = ((lines[place] == lines[place + 1]) & (lines[place] != 0)).view(np.uint8)
        lines[place] += merges
        np.multiply(lines[place], merges, out=merged[place])
        _remove(lines, place + 1, merges)
    legal = (lines != before).any(axis=(0, 1))
    up, down, left, right = (lines[:, :, way * count : (way + 1) * count] for way in range(4))
    after = np.concatenate([up, down[::-1], left.swapaxes(0, 1), right[::-1].swapaxes(0, 1)], axis=2)
    gained = _POINTS.take(merged.compress(legal, axis=2)).sum(axis=(0, 1))
    return Slides(legal.reshape(4, count), after.compress(legal, axis=2), gained)


def closed_up(boards: Batch) -> Batch:
    """A copy with each column's tiles moved to its top, and none merged."""
    lines = boards.copy()
    for place in reversed(range(len(lines) - 1)):
        _remove(lines, place, (lines[place] == 0).view(np.uint8))
    return lines


def _remove(lines: Batch, place: int, where: NDArray[np.uint8]) -> None:
    """Where `where` is 1, pull the rest of the line over this place. Bytes wrap around, and `np.where` is slower."""
    lines[place:-1] += where * (lines[place + 1 :] - lines[place:-1])
    lines[-1] -= where * lines[-1]


def add_each_tile(boards: Batch) -> Tiles:
    size, _, count = boards.shape
    cells = boards.reshape(size * size, count)
    cell, origin = (np.concatenate([found, found]) for found in np.nonzero(cells == 0))
    power = np.array([1, 2], np.uint8).repeat(len(cell) // 2)
    placed = cells.take(origin, axis=1)
    placed[cell, np.arange(len(cell))] = power
    chance = np.where(power == 2, CHANCE_OF_A_FOUR, 1 - CHANCE_OF_A_FOUR) / (cells == 0).sum(axis=0)[origin]
    return Tiles(placed.reshape(size, size, -1), origin, cell, power, chance)
