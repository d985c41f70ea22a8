"""Expectimax: the slide that leaves the best board on average, over the tiles that may come."""

import math
import random
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import TypeAlias

from duel2048.engine.board import DIRECTIONS, SIZES, Board, Direction, legal_slides, slide
from duel2048.engine.lines import LineTable

Pick: TypeAlias = Callable[[Sequence[Direction]], Direction]  # one of several, by lot

STUCK = -1e6
EMPTY_CELL = 12
OPEN_MERGE = 20


def _line_worth(line: bytes) -> float:
    tiles = [power for power in line if power]
    merges = sum(a == b for a, b in pairwise(tiles))
    # A line should rise or fall all the way; a big tile out of order costs far more than a small one.
    steps = [b**3 - a**3 for a, b in pairwise(line)]
    disorder = min(sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0))
    # Charging for every tile makes merging big ones worth the upheaval.
    clutter: float = sum(power**2.5 for power in tiles)
    return EMPTY_CELL * line.count(0) + OPEN_MERGE * merges - 2 * disorder - clutter


_worth_of_line = LineTable(_line_worth).__getitem__
# By the length of a board: what cuts it into its rows and its columns.
_CUT = {
    size * size: itemgetter(
        *(slice(row * size, (row + 1) * size) for row in range(size)),
        *(slice(column, None, size) for column in range(size)),
    )
    for size in SIZES
}


def worth(board: Board) -> float:
    return sum(map(_worth_of_line, _CUT[len(board)](board)))


def best_slide(board: Board, depth: int, pick: Pick = random.choice) -> Direction:
    """The best slide of a board that is not stuck, looking past `depth` new tiles.

    >>> from duel2048.engine.board import from_rows
    >>> best_slide(from_rows([[1024, 1024, 8, 4], [2, 4, 2, 0], [0] * 4, [0] * 4]), depth=1)
    'left'
    """
    known: list[dict[Board, float]] = [{} for _ in range(depth + 1)]

    def expected(slid: Board, depth: int) -> float:
        if not depth:
            return worth(slid)
        if (value := known[depth].get(slid)) is None:
            cells = [(slid[:cell], slid[cell + 1 :]) for cell in range(len(slid)) if not slid[cell]]
            total = sum(
                0.9 * best(before + b"\1" + after, depth - 1) + 0.1 * best(before + b"\2" + after, depth - 1)
                for before, after in cells
            )
            value = known[depth][slid] = total / len(cells)
        return value

    def best(board: Board, depth: int) -> float:
        value = STUCK
        for direction in DIRECTIONS:
            slid = slide(board, direction)[0]
            if slid != board:
                value = max(value, expected(slid, depth))
        return value

    values = {way: expected(slide(board, way)[0], depth) for way in legal_slides(board)}
    # Equal slides are drawn by lot, or two of these bots would play the very same game on a duel's tiles.
    top = max(values.values())
    return pick([way for way, value in values.items() if math.isclose(value, top)])
