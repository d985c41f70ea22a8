"""How long a bot takes over a move."""

import random
from collections.abc import Callable
from typing import TypeAlias

from duel2048.client.board import Board

Pace: TypeAlias = Callable[[Board], float]  # the seconds that a move on this board should take


def full(board: Board) -> float:
    """As fast as the server's pace rule allows."""
    return 0


def human(board: Board) -> float:
    """About three moves a second: uneven, slower on a crowded board, with the odd pause for thought."""
    crowding = 1 - len(board.empty_cells) / board.size**2
    pause = random.uniform(0.5, 1.5) if random.random() < 0.04 * crowding else 0
    return (0.15 + 0.25 * crowding) * random.lognormvariate(0, 0.3) + pause


def steady(moves_per_second: float) -> Pace:
    return lambda board: 1 / moves_per_second
