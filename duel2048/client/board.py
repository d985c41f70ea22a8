"""The board as a client sees it: rows of tile values that know the rules of a slide."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from duel2048.engine import board as engine
from duel2048.engine.board import Direction, Row


class Board:
    """A square of tile values, in rows from the top; 0 is an empty cell. Immutable and hashable.

    >>> board = Board([[2, 2, 4, 0], [0] * 4, [0] * 4, [0] * 4])
    >>> board[0][2], board.legal
    (4, ('down', 'left', 'right'))
    >>> after, gained = board.slide("left")
    >>> after[0], gained
    ((4, 4, 0, 0), 4)
    """

    __slots__ = ("_packed",)

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        self._packed = engine.from_rows(rows)

    @property
    def size(self) -> int:
        """Cells to a side."""
        return engine.size_of(self._packed)

    @property
    def packed(self) -> engine.Board:
        """The bytes, one to a cell, that `duel2048.engine` works on, for a search that needs the speed."""
        return self._packed

    @property
    def rows(self) -> tuple[Row, ...]:
        return engine.to_rows(self._packed)

    @property
    def legal(self) -> tuple[Direction, ...]:
        """The slides that change the board."""
        return engine.legal_slides(self._packed)

    @property
    def empty_cells(self) -> list[tuple[int, int]]:
        """(row, col) of every cell where a new tile could land."""
        return [divmod(cell, self.size) for cell, power in enumerate(self._packed) if not power]

    def slide(self, direction: Direction) -> "Slide":
        """What a slide gives, before the server adds the new tile."""
        if direction not in engine.DIRECTIONS:
            raise ValueError(f"{direction!r} is not one of {', '.join(engine.DIRECTIONS)}")
        after, gained = engine.slide(self._packed, direction)
        return Slide(Board(engine.to_rows(after)), gained)

    def place(self, row: int, col: int, value: int) -> "Board":
        """The board with a tile put on it."""
        rows = [list(line) for line in self]
        rows[row][col] = value
        return Board(rows)

    def __getitem__(self, row: int) -> Row:
        return self.rows[row]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return self.size

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and other._packed == self._packed

    def __hash__(self) -> int:
        return hash(self._packed)

    def __repr__(self) -> str:
        return f"Board({[list(row) for row in self]})"

    def __str__(self) -> str:
        return "\n".join("".join(f"{value or '.':>7}" for value in row) for row in self)


class Slide(NamedTuple):
    board: Board
    gained: int
