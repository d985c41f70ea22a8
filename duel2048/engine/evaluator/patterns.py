"""The groups of cells that each network reads, and where their weights are. Training and judging share them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

POINTS_PER_WEIGHT = 4  # weights are kept as 16-bit integers, in steps of this many points


class Patterns(NamedTuple):
    size: int
    powers: int  # how many different things a cell can hold, counting the empty cell
    groups: tuple[tuple[int, ...], ...]  # of cells, numbered row by row; each group has its own table

    @property
    def table_length(self) -> int:
        return int(self.powers ** len(self.groups[0]))

    @property
    def path(self) -> Path:
        return Path(__file__).with_name("weights") / f"{self.size}x{self.size}.npz"

    def placements(self) -> list[tuple[int, NDArray[np.intp]]]:
        """Each group in each of the board's 8 symmetries: where its table starts, and the cells that it reads."""
        cells = np.arange(self.size**2).reshape(self.size, self.size)
        views = [np.rot90(side, turns).ravel() for side in (cells, cells.T) for turns in range(4)]
        return [
            (number * self.table_length, view[list(group)])
            for number, group in enumerate(self.groups)
            for view in views
        ]


PATTERNS = {
    3: Patterns(3, 11, ((0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 6, 4))),
    4: Patterns(4, 16, ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9))),
}
