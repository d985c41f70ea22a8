"""The value of each slide: by the board that it leaves, or by the best reply to every tile that could follow."""

from functools import cache
from typing import Protocol

import numpy as np

from duel2048.engine.board import DIRECTIONS, Board, Direction, size_of
from duel2048.engine.evaluator.batches import (
    Batch,
    Slides,
    Tiles,
    Values,
    batch_of,
    each_tile,
    points_of,
    slide_each_way,
    with_tiles,
)
from duel2048.engine.evaluator.heuristic import Heuristic
from duel2048.engine.evaluator.network import Network
from duel2048.engine.evaluator.patterns import PATTERNS
from duel2048.engine.evaluator.replies import best_replies

DEEPEST = 2  # each new tile multiplies the boards in memory by up to eight times the empty cells
CELLS_AT_ONCE = 32_768  # of the boards that are searched further together, which bounds the memory


class Evaluator(Protocol):
    stuck: float  # the value of a board with no slide left
    counts_points: bool  # whether its values are points, to which a slide's own can be added

    def worth(self, boards: Batch) -> Values:
        """Of boards that have been slid, and have not had their new tile. Turning or mirroring one changes nothing."""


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
    tiles = each_tile(slides.boards)
    if depth == 1:
        replies = reply_values(evaluator, slides.boards, tiles)
    else:
        boards = with_tiles(slides.boards, tiles.origin, tiles.cell, tiles.power)
        replies, step = np.empty(len(tiles.cell)), CELLS_AT_ONCE // len(boards) ** 2
        for some in (slice(start, start + step) for start in range(0, len(replies), step)):
            replies[some] = slide_values(evaluator, boards[:, :, some], depth - 1).max(axis=0)
    replies[replies == -np.inf] = evaluator.stuck
    expected = np.bincount(tiles.origin, tiles.chance * replies, minlength=len(slides.gained)).astype(float)
    # Sums of the same terms in another order must not make one of two mirrored slides the better.
    return _by_direction(evaluator, slides, expected.round(4)), tiles, replies


def reply_values(evaluator: Evaluator, boards: Batch, tiles: Tiles) -> Values:
    """The best slide's value after each tile, with no further search. Minus infinity if there is none."""

    def value(after: Batch, merged: Batch) -> Values:
        return evaluator.worth(after) + points_of(merged) if evaluator.counts_points else evaluator.worth(after)

    return best_replies(boards, tiles, value)


def slide_values(evaluator: Evaluator, boards: Batch, depth: int) -> Values:
    slides = slide_each_way(boards)
    if depth:
        return look_ahead(evaluator, slides, depth)[0]
    return _by_direction(evaluator, slides, evaluator.worth(slides.boards))


def _by_direction(evaluator: Evaluator, slides: Slides, worth: Values) -> Values:
    """Minus infinity for a slide that is blocked."""
    values = np.full(slides.legal.shape, -np.inf)
    values[slides.legal] = worth + slides.gained if evaluator.counts_points else worth
    return values
