"""How kind the tiles were: the rank of each among all that could have come, by the value of the best reply."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from duel2048.engine.analysis.results import Luck, Move
from duel2048.engine.board import size_of, slide
from duel2048.engine.evaluator.batches import Tiles, Values, batch_of, each_tile
from duel2048.engine.evaluator.heuristic import Heuristic
from duel2048.engine.evaluator.lookahead import Evaluator, evaluator_for, reply_values


def luck_of(moves: Sequence[Move], origins: NDArray[np.intp], tiles: Tiles, replies: Values) -> Luck:
    """`origins` has, for each move, the number that `tiles` gives the board after its slide. Equals share a rank."""
    order = np.lexsort((replies, tiles.origin))
    origin, value, chance = tiles.origin[order], replies[order], tiles.chance[order]
    differs = np.concatenate([[True], (origin[1:] != origin[:-1]) | (value[1:] != value[:-1])])
    equals = differs.cumsum() - 1
    shares = np.bincount(equals, chance)
    # Each board's chances add up to 1, so the running sum starts each board at that board's number.
    distances = (shares.cumsum() - shares / 2)[equals] - origin - 0.5
    size, came = size_of(moves[0].board), np.full(origin[-1] + 1, -1)
    came[origins] = [3 * (row * size + col) + tile // 2 for row, col, tile in (move.spawn for move in moves)]
    surplus = distances[came[origin] == (3 * tiles.cell + tiles.power)[order]].sum()
    return Luck(float(surplus), float((chance * distances**2)[came[origin] >= 0].sum()))


def luck_by_each_evaluator(moves: Sequence[Move]) -> tuple[Luck, Luck]:
    """By the one that judges games, and by the heuristic. It judges no move, and so costs far less than an analysis.

    A player who sees ahead looks luckiest to the evaluator that is most like their own.
    """
    if not moves:
        return Luck(), Luck()
    evaluator = evaluator_for(size_of(moves[0].board))
    luck = _luck_by(evaluator, moves)
    return luck, luck if isinstance(evaluator, Heuristic) else _luck_by(Heuristic(), moves)


def _luck_by(evaluator: Evaluator, moves: Sequence[Move]) -> Luck:
    boards = batch_of([slide(move.board, move.action)[0] for move in moves])
    tiles = each_tile(boards)
    return luck_of(moves, np.arange(len(moves)), tiles, reply_values(evaluator, boards, tiles))
