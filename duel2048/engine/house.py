"""How the house plays: when its next move comes, and which it is.

Both follow from its level, its board and a `lot`, any text that stands for one move of one game. So every process
that works a move out gets the same one, whenever it does. The seed is no part of it.

>>> from duel2048.engine.board import from_rows
>>> board = from_rows([[2, 2, 4, 0], [0] * 4, [0] * 4, [0] * 4])
>>> len({(wait_ms("beginner", board, "one"), slide("beginner", board, "one")) for _ in range(20)})
1
"""

from random import Random

from duel2048.engine.board import Board, Direction
from duel2048.engine.strategies import Level, choose

MOVES_PER_SECOND: dict[Level, float] = {"beginner": 1.5, "casual": 2.5, "strong": 4, "expert": 6, "master": 7}
PAUSES = 0.03  # the share of moves that come after a pause for thought


def wait_ms(level: Level, board: Board, lot: str) -> int:
    """Since the move before: uneven, longer on a crowded board, with the odd pause."""
    chance = Random(f"wait {lot}")
    crowding = 1 - board.count(0) / len(board)
    beats = (0.6 + 0.4 * crowding) * chance.lognormvariate(0, 0.3)
    if chance.random() < PAUSES:
        beats += chance.uniform(2, 5)
    return round(1000 * beats / MOVES_PER_SECOND[level])


def slide(level: Level, board: Board, lot: str) -> Direction:
    return choose(level, board, Random(f"slide {lot}").choice, hurried=True)
