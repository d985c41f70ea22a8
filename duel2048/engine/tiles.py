"""Which tile a seed gives next, and where it lands."""

import hashlib
import hmac
from typing import NamedTuple

from duel2048.engine.board import EMPTY, SIZE, Board

SEED_BYTES = 32
OPENING_TILES = 2


class Spawn(NamedTuple):
    row: int
    col: int
    value: int


def commitment(seed: bytes) -> str:
    """Public from the start, so that the seed cannot be swapped once play has begun."""
    return hashlib.sha256(seed).hexdigest()


def draw(seed: bytes, number: int, board: Board) -> Spawn:
    """Tile `number` of a seed, on a board with at least one empty cell."""
    x = int.from_bytes(hmac.new(seed, number.to_bytes(4), "sha256").digest())
    x, tenth = divmod(x, 10)
    # Cells are tried in an order that ignores the board, so two boards share a cell as often as they can.
    cells = list(range(SIZE * SIZE))
    while True:
        x, index = divmod(x, len(cells))
        cell = cells.pop(index)
        if not board[cell]:
            return Spawn(cell // SIZE, cell % SIZE, 2 if tenth else 4)


def place(board: Board, spawn: Spawn) -> Board:
    cell = spawn.row * SIZE + spawn.col
    return board[:cell] + (b"\1" if spawn.value == 2 else b"\2") + board[cell + 1 :]


def opening(seed: bytes) -> tuple[Board, list[Spawn]]:
    """The board that a game starts on, and its two tiles."""
    board, spawns = EMPTY, []
    for number in range(OPENING_TILES):
        spawns.append(draw(seed, number, board))
        board = place(board, spawns[-1])
    return board, spawns
