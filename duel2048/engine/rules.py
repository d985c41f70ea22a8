"""What can differ from one game to the next. Every other rule is the same on every board."""

from typing import NamedTuple

from duel2048.engine.board import SIZE

GOALS = tuple(1 << power for power in range(5, 17))  # 32 to 65536


class Rules(NamedTuple):
    size: int = SIZE  # cells to a side
    goal: int = 2048  # the tile that wins
    seconds: int | None = None  # a duel's length; None in a solo game


def usual_rules(size: int = SIZE, seconds: int | None = None) -> Rules:
    """With the goal that a size has unless another is asked for.

    >>> usual_rules(3), usual_rules(8, seconds=60)
    (Rules(size=3, goal=256, seconds=None), Rules(size=8, goal=2048, seconds=60))
    """
    return Rules(size, 256 if size == 3 else 2048, seconds)


def goals_for(size: int) -> tuple[int, ...]:
    """The goals that a board has room to build.

    >>> goals_for(3)
    (32, 64, 128, 256, 512, 1024)
    """
    return tuple(goal for goal in GOALS if goal <= 2 << size * size)


SOLO = usual_rules()
