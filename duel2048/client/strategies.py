"""The built-in players. A strategy is any function from a board that is not stuck to a legal slide."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from duel2048.client.board import Board
from duel2048.engine.board import SIZE, SIZES, Direction
from duel2048.engine.strategies import choose

Strategy: TypeAlias = Callable[[Board], Direction]


class IllegalMove(ValueError):
    """A strategy answered with something other than one of `board.legal`."""


def ask(strategy: Strategy, board: Board) -> Direction:
    direction = strategy(board)
    if direction not in board.legal:
        raise IllegalMove(f"The strategy chose {direction!r}, but only {board.legal} change {board!r}.")
    return direction


def beginner(board: Board) -> Direction:
    """Slides at random."""
    return choose("beginner", board.packed)


def casual(board: Board) -> Direction:
    """Takes the slide that looks best now."""
    return choose("casual", board.packed)


def strong(board: Board) -> Direction:
    """Thinks one new tile ahead."""
    return choose("strong", board.packed)


def expert(board: Board) -> Direction:
    """Thinks two new tiles ahead; on a board larger than 4x4, only when it is crowded."""
    return choose("expert", board.packed)


def master(board: Board) -> Direction:
    """Thinks one new tile ahead with the evaluator that judges games; on a board larger than 4x4, plays as `expert`."""
    return choose("master", board.packed)


def evaluate(board: Board, depth: int = 1) -> dict[Direction, float]:
    """The points that each legal slide is expected to bring from here on, looking past `depth` new tiles, 0 to 2.

    On a board larger than 4x4 the values come from a heuristic, and only their order means anything.
    """
    from duel2048.engine.evaluator import lookahead  # only a program that calls this loads NumPy

    return lookahead.evaluate(board.packed, depth)


STRENGTHS: dict[str, Strategy] = {player.__name__: player for player in (beginner, casual, strong, expert, master)}


def sizes_for(strategy: Strategy) -> Sequence[int]:
    """The boards that a strategy is taken to play, unless its author says otherwise."""
    return SIZES if strategy in STRENGTHS.values() else (SIZE,)
