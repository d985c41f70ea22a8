"""How kind the tiles were: the rank of each among all that could have come, by the value of the best reply."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from duel2048.engine.analysis.results import Luck, Move
from duel2048.engine.board import size_of, slide
from duel2048.engine.evaluator.batches import Tiles, Values, add_each_tile, batch_of, slide_each_way
from duel2048.engine.evaluator.heuristic import Heuristic
from duel2048.engine.evaluator.lookahead import by_direction, evaluator_for

CELLS_AT_ONCE = 2048  # of the boards that were played on, which keeps the work in the processor's cache


def luck_of(moves: Sequence[Move], origins: NDArray[np.intp], tiles: Tiles, replies: Values) -> Luck:
    """`origins` has, for each move, the number that `tiles` gives the board after its slide. Equals share a rank."""
    order = np.lexsort((replies, tiles.origin))
    origin, value, chance = tiles.origin[order], replies[order], tiles.chance[order]
    differs = np.concatenate([[True], (origin[1:] != origin[:-1]) | (value[1:] != value[:-1])])
    equals = differs.cumsum() - 1
    shares = np.bincount(equals, chance)
    # Each board's chances add up to 1, so the running sum starts each board at that board's number.
    distances = (shares.cumsum() - shares / 2)[equals] - origin - 0.5
    size, came = len(tiles.boards), np.full(origin[-1] + 1, -1)
    came[origins] = [3 * (row * size + col) + tile // 2 for row, col, tile in (move.spawn for move in moves)]
    surplus = distances[came[origin] == (3 * tiles.cell + tiles.power)[order]].sum()
    return Luck(float(surplus), float((chance * distances**2)[came[origin] >= 0].sum()))


def luck_by_each_evaluator(moves: Sequence[Move]) -> tuple[Luck, Luck]:
    """By the one that judges games, and by the heuristic. It judges no move, and so costs far less than an analysis.

    A player who sees ahead looks luckiest to the evaluator that is most like their own.
    """
    found = [Luck(), Luck()]
    if moves:
        size = size_of(moves[0].board)
        step = CELLS_AT_ONCE // size**2
        for some in (moves[start : start + step] for start in range(0, len(moves), step)):
            tiles = add_each_tile(batch_of([slide(move.board, move.action)[0] for move in some]))
            slides = slide_each_way(tiles.boards)
            for number, evaluator in enumerate((evaluator_for(size), Heuristic())):
                replies = by_direction(evaluator, slides, evaluator.worth(slides.boards)).max(axis=0)
                found[number] += luck_of(some, np.arange(len(some)), tiles, replies)
    return found[0], found[1]
