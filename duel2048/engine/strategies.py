"""The built-in ways to play, which the bot and the house share. Each sees a board and nothing else.

>>> from duel2048.engine.board import from_rows
>>> choose("strong", from_rows([[1024, 1024, 8, 4], [2, 4, 2, 0], [0] * 4, [0] * 4]))
'left'
"""

import random
from typing import Literal, TypeAlias

from duel2048.engine.board import SIZE, Board, Direction, legal_slides, size_of
from duel2048.engine.search import Pick, best_slide

Level: TypeAlias = Literal["beginner", "casual", "strong", "expert"]

LEVELS: tuple[Level, ...] = ("beginner", "casual", "strong", "expert")
# With more empty cells than this, a large board has too many ways to go on, and is in no danger.
CROWDED = 4


def choose(level: Level, board: Board, pick: Pick = random.choice) -> Direction:
    """A legal slide of a board that is not stuck."""
    match level:
        case "beginner":
            return pick(legal_slides(board))
        case "casual":
            return best_slide(board, 0, pick)
        case "strong":
            return best_slide(board, 1, pick)
        case "expert":
            return best_slide(board, 2 if size_of(board) <= SIZE or board.count(0) <= CROWDED else 1, pick)
