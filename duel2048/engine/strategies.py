"""The built-in ways to play, which the bot and the house share. Each sees a board and nothing else.

>>> from duel2048.engine.board import from_rows
>>> choose("strong", from_rows([[1024, 1024, 8, 4], [2, 4, 2, 0], [0] * 4, [0] * 4]))
'left'
"""

import random
from typing import Literal, TypeAlias

from duel2048.engine.board import SIZE, Board, Direction, legal_slides, size_of
from duel2048.engine.search import Pick, best_slide

Level: TypeAlias = Literal["beginner", "casual", "strong", "expert", "master"]

LEVELS: tuple[Level, ...] = ("beginner", "casual", "strong", "expert", "master")
# With more empty cells than this, a large board has too many ways to go on, and is in no danger.
CROWDED = 4
# A search costs more with each empty cell, and matters less. By depth: the most with which one in a hurry goes so deep.
HURRIED = {1: 4, 2: 1}
# `master` draws lots among slides whose values differ by less than this share, or two would play the very same game.
MASTER_EQUAL = 0.0002
MASTER_HURRIED = 1  # the most empty cells with which `master` thinks ahead in a hurry


def choose(level: Level, board: Board, pick: Pick = random.choice, *, hurried: bool = False) -> Direction:
    """A legal slide of a board that is not stuck. In a hurry, it thinks ahead only on a board that is nearly full."""
    if level == "beginner":
        return pick(legal_slides(board))
    empty, is_large = board.count(0), size_of(board) > SIZE
    if level == "master" and not is_large:
        return pick(_best_by_network(board, depth=int(not hurried or empty <= MASTER_HURRIED)))
    depth = depth_of(level, board)
    while hurried and depth and empty > HURRIED[depth]:
        depth -= 1
    return best_slide(board, depth, pick)


def depth_of(level: Level, board: Board) -> int:
    """How many new tiles a level looks past, in no hurry. With no network for a large board, `master` is `expert`."""
    if size_of(board) > SIZE and level in ("expert", "master"):
        return 1 if board.count(0) > CROWDED else 2
    return {"strong": 1, "expert": 2, "master": 1}.get(level, 0)


def _best_by_network(board: Board, depth: int) -> list[Direction]:
    from duel2048.engine.evaluator.lookahead import evaluate  # only a process that plays `master` loads NumPy

    values = evaluate(board, depth)
    least = max(values.values()) * (1 - MASTER_EQUAL)
    return [way for way, value in values.items() if value >= least]
