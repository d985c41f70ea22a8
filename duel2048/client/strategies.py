"""The built-in players. A strategy is any function from a board that is not stuck to a legal slide."""

import random
from collections.abc import Callable, Sequence
from typing import TypeAlias

from duel2048.client.board import Board
from duel2048.client.search import best_slide
from duel2048.engine.board import SIZE, SIZES, Direction

Strategy: TypeAlias = Callable[[Board], Direction]

# With more empty cells than this, a large board has too many ways to go on, and is in no danger.
CROWDED = 4


def beginner(board: Board) -> Direction:
    """Slides at random."""
    return random.choice(board.legal)


def casual(board: Board) -> Direction:
    """Takes the slide that looks best now."""
    return best_slide(board.packed, depth=0)


def strong(board: Board) -> Direction:
    """Thinks one new tile ahead."""
    return best_slide(board.packed, depth=1)


def expert(board: Board) -> Direction:
    """Thinks two new tiles ahead; on a board larger than 4x4, only when it is crowded."""
    return best_slide(board.packed, depth=2 if board.size <= SIZE or len(board.empty_cells) <= CROWDED else 1)


STRENGTHS: dict[str, Strategy] = {player.__name__: player for player in (beginner, casual, strong, expert)}


def sizes_for(strategy: Strategy) -> Sequence[int]:
    """The boards that a strategy is taken to play, unless its author says otherwise."""
    return SIZES if strategy in STRENGTHS.values() else (SIZE,)
