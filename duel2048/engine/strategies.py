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
# A search costs more with each empty cell, and matters less. By depth: the most with which one in a hurry goes so deep.
HURRIED = {1: 4, 2: 1}


def choose(level: Level, board: Board, pick: Pick = random.choice, *, hurried: bool = False) -> Direction:
    """A legal slide of a board that is not stuck. In a hurry, it thinks ahead only on a board that is nearly full."""
    if level == "beginner":
        return pick(legal_slides(board))
    empty = board.count(0)
    depth = {"casual": 0, "strong": 1, "expert": 2 if size_of(board) <= SIZE or empty <= CROWDED else 1}[level]
    while hurried and depth and empty > HURRIED[depth]:
        depth -= 1
    return best_slide(board, depth, pick)
