"""A board, and what a slide does to it.

A board is 16 bytes, row by row: 0 for an empty cell, else the power of two of the tile there.

>>> after, gained = slide(from_rows([[2, 2, 2, 2], [4, 4, 4, 0], [0] * 4, [0] * 4]), "left")
>>> to_rows(after)[:2], gained
(((4, 4, 0, 0), (8, 4, 0, 0)), 16)
"""

import struct
from collections.abc import Callable, Sequence
from typing import Generic, Literal, TypeAlias, TypeVar

Board: TypeAlias = bytes
Direction: TypeAlias = Literal["up", "down", "left", "right"]
Row: TypeAlias = tuple[int, ...]

SIZE = 4
EMPTY: Board = bytes(SIZE * SIZE)
DIRECTIONS: tuple[Direction, ...] = ("up", "down", "left", "right")
HIGHEST_POWER = 17  # 131072

_POWERS = {0: 0} | {1 << power: power for power in range(1, HIGHEST_POWER + 1)}
_T = TypeVar("_T")


# A line of four cells is looked up as one number, which costs less to cut out and to hash than four bytes.
_lines = struct.Struct(">4I").unpack
_rows_and_columns = struct.Struct(">8I").unpack
# `order.translate(board + _PADDING)` gives the board's cells in that order.
_PADDING = bytes(256 - SIZE * SIZE)
_BY_COLUMN = bytes(SIZE * row + column for column in range(SIZE) for row in range(SIZE))
_BY_ROW_THEN_COLUMN = bytes(range(SIZE * SIZE)) + _BY_COLUMN


class _LineTable(dict[int, _T], Generic[_T]):
    """One answer per line of four cells, worked out on first use so that importing costs nothing."""

    def __init__(self, work_out: Callable[[bytes], _T]) -> None:
        self._work_out = work_out

    def __missing__(self, line: int) -> _T:
        answer = self[line] = self._work_out(line.to_bytes(SIZE))
        return answer


def _toward_start(line: bytes) -> tuple[bytes, int]:
    tiles: list[int] = []
    gained, can_merge = 0, False
    for power in filter(None, line):
        if can_merge and tiles[-1] == power < HIGHEST_POWER:
            tiles[-1] += 1
            gained += 1 << tiles[-1]
            can_merge = False
        else:
            tiles.append(power)
            can_merge = True
    return bytes(tiles).ljust(SIZE, b"\0"), gained


def _toward_end(line: bytes) -> tuple[bytes, int]:
    slid, gained = _toward_start(line[::-1])
    return slid[::-1], gained


_TOWARD_START = _LineTable(_toward_start)
_TOWARD_END = _LineTable(_toward_end)
_VALUES: _LineTable[Row] = _LineTable(lambda line: tuple(power and 1 << power for power in line))
# Bit 0: the line can slide toward its start. Bit 1: toward its end.
_FREEDOM: _LineTable[int] = _LineTable(
    lambda line: (_toward_start(line)[0] != line) | (_toward_end(line)[0] != line) << 1
)
_LEGAL = [tuple(way for bit, way in enumerate(DIRECTIONS) if bits >> bit & 1) for bits in range(16)]
# The table for a direction's lines, and whether those are columns.
_SLIDES = {
    "up": (_TOWARD_START, True),
    "down": (_TOWARD_END, True),
    "left": (_TOWARD_START, False),
    "right": (_TOWARD_END, False),
}


def slide(board: Board, direction: Direction) -> tuple[Board, int]:
    """The board after a slide, before any new tile, and the points gained."""
    table, by_column = _SLIDES[direction]
    first, second, third, fourth = _lines(_BY_COLUMN.translate(board + _PADDING) if by_column else board)
    a, b, c, d = table[first], table[second], table[third], table[fourth]
    after = a[0] + b[0] + c[0] + d[0]
    return _BY_COLUMN.translate(after + _PADDING) if by_column else after, a[1] + b[1] + c[1] + d[1]


def legal_slides(board: Board) -> tuple[Direction, ...]:
    """The slides that change the board, in the order of `DIRECTIONS`."""
    a, b, c, d, w, x, y, z = _rows_and_columns(_BY_ROW_THEN_COLUMN.translate(board + _PADDING))
    free = _FREEDOM
    return _LEGAL[free[w] | free[x] | free[y] | free[z] | (free[a] | free[b] | free[c] | free[d]) << 2]


def is_stuck(board: Board) -> bool:
    return 0 not in board and not legal_slides(board)


def best_tile(board: Board) -> int:
    power = max(board)
    return power and 1 << power


def to_rows(board: Board) -> tuple[Row, ...]:
    """Tile values in rows from the top, as the API shows them."""
    a, b, c, d = _lines(board)
    return _VALUES[a], _VALUES[b], _VALUES[c], _VALUES[d]


def from_rows(rows: Sequence[Sequence[int]]) -> Board:
    """The inverse of `to_rows`. Raises ValueError for anything but four rows of four tiles."""
    if len(rows) != SIZE or any(len(row) != SIZE for row in rows):
        raise ValueError(f"a board has {SIZE} rows of {SIZE} cells")
    try:
        return bytes(_POWERS[value] for row in rows for value in row)
    except KeyError as error:
        raise ValueError(f"{error} is not a tile") from None
