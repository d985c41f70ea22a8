"""A board, and what a slide does to it.

A board is one byte to a cell, row by row: 0 for an empty cell, else the power of two of the tile there.
So its length says its size.

>>> after, gained = slide(from_rows([[2, 2, 2, 2], [4, 4, 4, 0], [0] * 4, [0] * 4]), "left")
>>> to_rows(after)[:2], gained
(((4, 4, 0, 0), (8, 4, 0, 0)), 16)
"""

import math
import struct
from collections.abc import Sequence
from typing import Literal, TypeAlias

from duel2048.engine import lines
from duel2048.engine.lines import LineTable

Board: TypeAlias = bytes
Direction: TypeAlias = Literal["up", "down", "left", "right"]
Row: TypeAlias = tuple[int, ...]

SIZES = range(3, 9)
DIRECTIONS: tuple[Direction, ...] = ("up", "down", "left", "right")
# Of the board that a game has unless it asks for another.
SIZE = 4
EMPTY: Board = bytes(SIZE * SIZE)
HIGHEST_POWER = lines.highest_power(SIZE)


class _Grid:
    """How boards of one size are cut into lines. Each size has its own tables, so none crowds another out."""

    def __init__(self, size: int) -> None:
        self.cut = struct.Struct(f"{size}s" * size).unpack
        # `by_column(board + padding)` gives the board's cells column by column, and so turns it back too.
        self.by_column = bytes(size * row + column for column in range(size) for row in range(size)).translate
        self.padding = bytes(256 - size * size)
        start, end = LineTable(lines.toward_start), LineTable(lines.toward_end)
        # The table for a direction's lines, and whether those are columns.
        self.slides = {"up": (start, True), "down": (end, True), "left": (start, False), "right": (end, False)}
        self.freedom = LineTable(lines.freedom)
        self.values_of = LineTable(lines.values).__getitem__
        self.powers = {0: 0} | {1 << power: power for power in range(1, lines.highest_power(size) + 1)}


_GRIDS = {size * size: _Grid(size) for size in SIZES}
_LEGAL = [tuple(way for bit, way in enumerate(DIRECTIONS) if bits >> bit & 1) for bits in range(16)]


def size_of(board: Board) -> int:
    return math.isqrt(len(board))


def slide(board: Board, direction: Direction) -> tuple[Board, int]:
    """The board after a slide, before any new tile, and the points gained."""
    grid = _GRIDS[len(board)]
    table, turned = grid.slides[direction]
    cut, by_column = grid.cut, grid.by_column  # calling an attribute costs more than reading it
    after, gained = b"", 0
    for line in cut(by_column(board + grid.padding) if turned else board):
        slid, points = table[line]
        after += slid
        gained += points
    return by_column(after + grid.padding) if turned else after, gained


def legal_slides(board: Board) -> tuple[Direction, ...]:
    """The slides that change the board, in the order of `DIRECTIONS`."""
    grid = _GRIDS[len(board)]
    cut, by_column, freedom = grid.cut, grid.by_column, grid.freedom
    across = upright = 0
    for row in cut(board):
        across |= freedom[row]
        if across == 3:
            break
    for column in cut(by_column(board + grid.padding)):
        upright |= freedom[column]
        if upright == 3:
            break
    return _LEGAL[upright | across << 2]


def is_stuck(board: Board) -> bool:
    return 0 not in board and not legal_slides(board)


def best_tile(board: Board) -> int:
    power = max(board)
    return power and 1 << power


def to_rows(board: Board) -> tuple[Row, ...]:
    """Tile values in rows from the top, as the API shows them."""
    grid = _GRIDS[len(board)]
    return tuple(map(grid.values_of, grid.cut(board)))


def from_rows(rows: Sequence[Sequence[int]]) -> Board:
    """The inverse of `to_rows`. Raises ValueError for anything but a square of tiles, of one of the `SIZES`."""
    size = len(rows)
    if size not in SIZES:
        raise ValueError(f"a board has {SIZES[0]} to {SIZES[-1]} rows")
    if any(len(row) != size for row in rows):
        raise ValueError(f"a board of {size} rows has {size} cells in each")
    powers = _GRIDS[size * size].powers
    try:
        return bytes(powers[value] for row in rows for value in row)
    except KeyError as error:
        raise ValueError(f"{error} is not a tile") from None
