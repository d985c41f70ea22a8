"""The built-in players. A strategy is any function from a board that is not stuck to a legal slide."""

import random
from collections.abc import Callable
from typing import TypeAlias

from duel2048.client.board import Board
from duel2048.client.search import best_slide
from duel2048.engine.board import Direction

Strategy: TypeAlias = Callable[[Board], Direction]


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
    """Thinks two new tiles ahead."""
    return best_slide(board.packed, depth=2)


STRENGTHS: dict[str, Strategy] = {player.__name__: player for player in (beginner, casual, strong, expert)}
