"""Expectimax: the slide that leaves the best board on average, over the tiles that may come."""

import math
import random
from itertools import pairwise

from duel2048.engine.board import DIRECTIONS, Board, Direction, legal_slides, slide

STUCK = -1e6
EMPTY_CELL = 12
OPEN_MERGE = 20


class _LineWorth(dict[bytes, float]):
    """How good one row or column is, worked out when first seen."""

    def __missing__(self, line: bytes) -> float:
        tiles = [power for power in line if power]
        merges = sum(a == b for a, b in pairwise(tiles))
        # A line should rise or fall all the way; a big tile out of order costs far more than a small one.
        steps = [b**3 - a**3 for a, b in pairwise(line)]
        disorder = min(sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0))
        # Charging for every tile makes merging big ones worth the upheaval.
        clutter = sum(power**2.5 for power in tiles)
        worth = self[line] = EMPTY_CELL * line.count(0) + OPEN_MERGE * merges - 2 * disorder - clutter
        return worth


_LINE = _LineWorth()


def worth(board: Board) -> float:
    line = _LINE
    rows = line[board[:4]] + line[board[4:8]] + line[board[8:12]] + line[board[12:]]
    return rows + line[board[::4]] + line[board[1::4]] + line[board[2::4]] + line[board[3::4]]


def best_slide(board: Board, depth: int) -> Direction:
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
            cells = [(slid[:cell], slid[cell + 1 :]) for cell in range(16) if not slid[cell]]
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
    return random.choice([way for way, value in values.items() if math.isclose(value, top)])
