"""The value of each slide: by the board that it leaves, or by the best reply to every tile that could follow."""

from functools import cache
from typing import Protocol

import numpy as np

from duel2048.engine.board import DIRECTIONS, Board, Direction, size_of
from duel2048.engine.evaluator.batches import Batch, Slides, Tiles, Values, add_each_tile, batch_of, slide_each_way
from duel2048.engine.evaluator.heuristic import Heuristic
from duel2048.engine.evaluator.network import Network
from duel2048.engine.evaluator.patterns import PATTERNS

DEEPEST = 2  # each new tile multiplies the boards in memory by up to eight times the empty cells
# Boards are valued in groups of this many cells, which keeps the work in the processor's cache.
CELLS_AT_ONCE = 32_768


class Evaluator(Protocol):
    stuck: float  # the value of a board with no slide left
    counts_points: bool  # whether its values are points, to which a slide's own can be added

    def worth(self, boards: Batch) -> Values:
        """Of boards that have been slid, and have not had their new tile."""


@cache
def evaluator_for(size: int) -> Evaluator:
    """A network's weights are read when its size is first asked for."""
    return Network(PATTERNS[size]) if size in PATTERNS else Heuristic()


def evaluate(board: Board, depth: int = 1) -> dict[Direction, float]:
    """The value of each legal slide, looking past `depth` new tiles.

    >>> from duel2048.engine.board import from_rows
    >>> values = evaluate(from_rows([[1024, 1024, 8, 4], [2, 4, 2, 0], [0] * 4, [0] * 4]))
    >>> list(values), max(values, key=values.get)
    (['down', 'left', 'right'], 'left')
    """
    if depth not in range(DEEPEST + 1):
        raise ValueError(f"the depth is 0 to {DEEPEST}, not {depth!r}")
    values = slide_values(evaluator_for(size_of(board)), batch_of([board]), depth)[:, 0].tolist()
    return {way: value for way, value in zip(DIRECTIONS, values, strict=True) if value > -np.inf}


def look_ahead(evaluator: Evaluator, slides: Slides, depth: int) -> tuple[Values, Tiles, Values]:
    """The value of each slide, then the tiles that could follow the legal ones, and the best reply's value for each."""
    tiles = add_each_tile(slides.boards)
    size, _, count = tiles.boards.shape
    replies, step = np.empty(count), CELLS_AT_ONCE // size**2
    for start in range(0, count, step):
        values = slide_values(evaluator, tiles.boards[:, :, start : start + step], depth - 1)
        replies[start : start + step] = values.max(axis=0)
    replies[replies == -np.inf] = evaluator.stuck
    expected = np.bincount(tiles.origin, tiles.chance * replies, minlength=len(slides.gained)).astype(float)
    # Sums of the same terms in another order must not make one of two mirrored slides the better.
    return by_direction(evaluator, slides, expected.round(4)), tiles, replies


def slide_values(evaluator: Evaluator, boards: Batch, depth: int) -> Values:
    slides = slide_each_way(boards)
    if depth:
        return look_ahead(evaluator, slides, depth)[0]
    return by_direction(evaluator, slides, evaluator.worth(slides.boards))


def by_direction(evaluator: Evaluator, slides: Slides, worth: Values) -> Values:
    """Minus infinity for a slide that is blocked."""
    values = np.full(slides.legal.shape, -np.inf)
    values[slides.legal] = worth + slides.gained if evaluator.counts_points else worth
    return values
