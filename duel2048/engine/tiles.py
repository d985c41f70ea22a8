"""Which tile a seed gives next, and where it lands."""

from hashlib import sha256
from typing import NamedTuple

from duel2048.engine.board import EMPTY, SIZE, Board

SEED_BYTES = 32
OPENING_TILES = 2


class Spawn(NamedTuple):
    row: int
    col: int
    value: int


_CELLS = list(range(SIZE * SIZE))
_TWOS, _FOURS = ([Spawn(*divmod(cell, SIZE), value) for cell in _CELLS] for value in (2, 4))
_BLOCK_BYTES = 64
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


def commitment(seed: bytes) -> str:
    """Public from the start, so that the seed cannot be swapped once play has begun."""
    return sha256(seed).hexdigest()


def draw(seed: bytes, number: int, board: Board) -> Spawn:
    """Tile `number` of a seed, on a board with at least one empty cell."""
    x, tenth = divmod(int.from_bytes(_hmac_sha256(seed, number.to_bytes(4))), 10)
    # Cells are tried in an order that ignores the board, so two boards share a cell as often as they can.
    cells = _CELLS.copy()
    while True:
        x, index = divmod(x, len(cells))
        cell = cells.pop(index)
        if not board[cell]:
            return _TWOS[cell] if tenth else _FOURS[cell]


def _hmac_sha256(key: bytes, message: bytes) -> bytes:
    """RFC 2104. The `hmac` module takes twice as long to set a key up, and every move draws a tile."""
    block = (key if len(key) <= _BLOCK_BYTES else sha256(key).digest()).ljust(_BLOCK_BYTES, b"\0")
    return sha256(block.translate(_OUTER_PAD) + sha256(block.translate(_INNER_PAD) + message).digest()).digest()


def place(board: Board, spawn: Spawn) -> Board:
    row, col, value = spawn
    cell = row * SIZE + col
    return board[:cell] + (b"\1" if value == 2 else b"\2") + board[cell + 1 :]


def opening(seed: bytes) -> tuple[Board, list[Spawn]]:
    """The board that a game starts on, and its two tiles."""
    board, spawns = EMPTY, []
    for number in range(OPENING_TILES):
        spawns.append(draw(seed, number, board))
        board = place(board, spawns[-1])
    return board, spawns
