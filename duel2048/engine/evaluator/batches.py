"""Many boards of one size in one array, and what slides and new tiles do to them.

A batch is indexed by row, by column and then by board, so that each step of a rule is one pass over adjacent bytes.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from duel2048.engine.board import Board, size_of

Batch: TypeAlias = NDArray[np.uint8]
Values: TypeAlias = NDArray[np.float64]
_Cell = TypeVar("_Cell", bound=np.generic)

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

    origin: NDArray[np.intp]  # the number of the board that it came on
    cell: NDArray[np.intp]
    power: NDArray[np.uint8]
    chance: Values


def batch_of(boards: Sequence[Board]) -> Batch:
    size = size_of(boards[0])
    return np.frombuffer(b"".join(boards), np.uint8).reshape(len(boards), -1).T.reshape(size, size, -1).copy()


def slide_each_way(boards: Batch) -> Slides:
    count, before = boards.shape[2], turn_each_way(boards)
    lines, merged = slide_up(before)
    legal = (lines != before).any(axis=(0, 1))
    after = np.concatenate(turn_back(lines), axis=2)
    return Slides(legal.reshape(4, count), after.compress(legal, axis=2), points_of(merged.compress(legal, axis=2)))


def turn_each_way(boards: Batch) -> Batch:
    """Four times as many boards, on which a slide up stands for each of `DIRECTIONS` in turn."""
    turned = boards.swapaxes(0, 1)
    return np.concatenate([boards, boards[::-1], turned, turned[::-1]], axis=2)


def turn_back(turned: NDArray[_Cell]) -> list[NDArray[_Cell]]:
    count = turned.shape[2] // 4
    up, down, left, right = (turned[:, :, way * count : (way + 1) * count] for way in range(4))
    return [up, down[::-1], left.swapaxes(0, 1), right[::-1].swapaxes(0, 1)]


def slide_up(boards: Batch) -> tuple[Batch, Batch]:
    """The boards afterwards, and the tiles that merges made."""
    lines = closed_up(boards)
    merged = np.zeros_like(lines[1:])
    for place in range(len(merged)):
        merges = ((lines[place] == lines[place + 1]) & (lines[place] != 0)).view(np.uint8)
        lines[place] += merges
        np.multiply(lines[place], merges, out=merged[place])
        _remove(lines, place + 1, merges)
    return lines, merged


def points_of(merged: Batch) -> Values:
    points: Values = _POINTS.take(merged).sum(axis=(0, 1))
    return points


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


def each_tile(boards: Batch) -> Tiles:
    empty = (boards == 0).reshape(len(boards) ** 2, -1)
    cell, origin = (np.concatenate([found, found]) for found in np.nonzero(empty))
    power = np.array([1, 2], np.uint8).repeat(len(cell) // 2)
    chance = np.where(power == 2, CHANCE_OF_A_FOUR, 1 - CHANCE_OF_A_FOUR) / empty.sum(axis=0)[origin]
    return Tiles(origin, cell, power, chance)


def with_tiles(boards: Batch, origin: NDArray[np.intp], cell: NDArray[np.intp], power: NDArray[np.uint8]) -> Batch:
    """One board for each tile."""
    size = len(boards)
    placed = boards.reshape(size * size, -1).take(origin, axis=1)
    placed[cell, np.arange(len(cell))] = power
    return placed.reshape(size, size, -1)
