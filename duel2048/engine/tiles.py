"""Which tile a seed gives next, and where it lands."""

import hmac
from hashlib import sha256
from math import isqrt
from typing import NamedTuple

from duel2048.engine.board import SIZE, SIZES, Board

SEED_BYTES = 32
OPENING_TILES = 2
MOST_AHEAD = 8


class Spawn(NamedTuple):
    row: int
    col: int
    value: int


# By the length of a board: its cells, and for each of them the spawn of a 2 and of a 4.
_CELLS = {
    size * size: [(cell, Spawn(*divmod(cell, size), 2), Spawn(*divmod(cell, size), 4)) for cell in range(size * size)]
    for size in SIZES
}


def commitment(seed: bytes) -> str:
    """Public from the start, so that the seed cannot be swapped once play has begun."""
    return sha256(seed).hexdigest()


def draw(seed: bytes, number: int, board: Board) -> Spawn:
    """Tile `number` of a seed, on a board with at least one empty cell."""
    x, tenth = divmod(int.from_bytes(hmac.digest(seed, number.to_bytes(4), "sha256")), 10)
    # Cells are tried in an order that ignores the board, so two boards share a cell as often as they can.
    cells = _CELLS[len(board)].copy()
    while True:
        x, index = divmod(x, len(cells))
        cell, two, four = cells.pop(index)
        if not board[cell]:
            return two if tenth else four


def foretell(seed: bytes, number: int, size: int) -> tuple[int, tuple[int, ...]]:
    """Tile `number` on any board: its value, and every cell in the order that `draw` tries them."""
    x, tenth = divmod(int.from_bytes(hmac.digest(seed, number.to_bytes(4), "sha256")), 10)
    cells, order = list(range(size * size)), []
    for left in range(size * size, 0, -1):
        x, index = divmod(x, left)
        order.append(cells.pop(index))
    return 2 if tenth else 4, tuple(order)


def add_tile(board: Board, spawn: Spawn) -> Board:
    row, col, value = spawn
    cell = row * isqrt(len(board)) + col
    return board[:cell] + (b"\1" if value == 2 else b"\2") + board[cell + 1 :]


def opening(seed: bytes, size: int = SIZE) -> tuple[Board, list[Spawn]]:
    """The board that a game starts on, and its two tiles."""
    board, spawns = bytes(size * size), []
    for number in range(OPENING_TILES):
        spawns.append(draw(seed, number, board))
        board = add_tile(board, spawns[-1])
    return board, spawns
