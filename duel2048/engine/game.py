"""One player's game: an action gives a new game, or a refusal.

>>> game, step = play(new_game(bytes(32)), "down")
>>> step.moved, game.moves, game.undos_left
(True, 1, 1)
>>> play(game, "undo")[0].board == new_game(bytes(32)).board
True
"""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from duel2048.engine import tiles
from duel2048.engine.board import DIRECTIONS, Board, Direction, is_stuck, slide
from duel2048.engine.rules import SOLO, Rules
from duel2048.engine.tiles import Spawn

Action: TypeAlias = Literal["up", "down", "left", "right", "undo", "continue"]
Status: TypeAlias = Literal["active", "paused", "finished"]
Refusal: TypeAlias = Literal["game_over", "not_allowed_in_duel", "paused", "nothing_to_undo", "not_paused"]
Draw: TypeAlias = Callable[[bytes, int, Board], Spawn]

ACTIONS: tuple[Action, ...] = (*DIRECTIONS, "undo", "continue")
UNDO_LIMIT = 200
WINNING_POWER = SOLO.goal.bit_length() - 1  # unless a game's rules have another goal


class IllegalAction(Exception):
    """The rules do not allow this action now. `code` is the API's name for the reason."""

    def __init__(self, code: Refusal) -> None:
        super().__init__(code)
        self.code = code


class Position(NamedTuple):
    """What an undo restores."""

    board: Board
    score: int
    next_tile: int


class Game(NamedTuple):
    seed: bytes
    in_duel: bool
    board: Board
    score: int = 0
    next_tile: int = tiles.OPENING_TILES
    seq: int = 0
    moves: int = 0
    status: Status = "active"
    won: bool = False
    undos: int = 0
    undos_left: int = 0
    # Oldest first. Only an undo reads it, so a caller that plays none may start with it empty.
    history: tuple[Position, ...] = ()
    rules: Rules = SOLO


class Step(NamedTuple):
    seq: int
    action: Action
    moved: bool
    gained: int = 0
    spawn: Spawn | None = None


def new_game(seed: bytes, *, in_duel: bool = False, rules: Rules = SOLO) -> Game:
    return Game(seed, in_duel, tiles.opening(seed, rules.size)[0], rules=rules)


def play(game: Game, action: Action, draw: Draw = tiles.draw) -> tuple[Game, Step]:
    """Apply one action, or raise IllegalAction. `draw` stands in for the seed where that is still secret."""
    if game.status == "finished":
        raise IllegalAction("game_over")
    if game.in_duel and action not in DIRECTIONS:
        raise IllegalAction("not_allowed_in_duel")
    if action == "continue":
        return _continue(game)
    if game.status == "paused":
        raise IllegalAction("paused")
    if action == "undo":
        return _undo(game)
    return _slide(game, action, draw)


def _slide(game: Game, direction: Direction, draw: Draw) -> tuple[Game, Step]:
    seed, in_duel, before, score, next_tile, seq, moves, status, won, undos, undos_left, history, rules = game
    slid, gained = slide(before, direction)
    if slid == before:
        return game._replace(seq=seq + 1), Step(seq + 1, direction, moved=False)
    spawn = draw(seed, next_tile, slid)
    board = tiles.add_tile(slid, spawn)
    if not won and rules.goal.bit_length() - 1 in board:
        won, status = True, "finished" if in_duel else "paused"
    if 0 not in board and is_stuck(board):  # the first test spares nearly every move a call
        status = "finished"
    if in_duel or status == "finished":
        undos_left, history = 0, ()
    else:
        undos_left = min(undos_left + 1, UNDO_LIMIT)
        history = (*history[1 - UNDO_LIMIT :], Position(before, score, next_tile))
    # Every move comes this way, and a named tuple's own constructor takes twice as long.
    after = tuple.__new__(Game, (
        seed, in_duel, board, score + gained, next_tile + 1, seq + 1, moves + 1,
        status, won, undos, undos_left, history, rules,
    ))  # fmt: skip
    return after, tuple.__new__(Step, (seq + 1, direction, True, gained, spawn))


def _undo(game: Game) -> tuple[Game, Step]:
    if not game.undos_left:
        raise IllegalAction("nothing_to_undo")
    board, score, next_tile = game.history[-1]
    after = game._replace(
        board=board,
        score=score,
        next_tile=next_tile,
        seq=game.seq + 1,
        moves=game.moves + 1,
        undos=game.undos + 1,
        undos_left=game.undos_left - 1,
        history=game.history[:-1],
    )
    return after, Step(after.seq, "undo", moved=True)


def _continue(game: Game) -> tuple[Game, Step]:
    if game.status != "paused":
        raise IllegalAction("not_paused")
    return game._replace(status="active", seq=game.seq + 1), Step(game.seq + 1, "continue", moved=False)
