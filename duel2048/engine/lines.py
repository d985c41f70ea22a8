"""One row or column: what a slide does to it, and tables that remember the answers."""

from collections.abc import Callable
from typing import Generic, TypeVar

# Every line of four cells with tiles up to 2048. Longer lines are far too many to keep them all.
# With all four of its tables full of random lines, 8x8 holds 17 MB, by `tracemalloc`.
MOST_LINES = 12**4

_T = TypeVar("_T")


class LineTable(dict[bytes, _T], Generic[_T]):
    """One answer per line, worked out on first use. A full table starts again, which costs a lookup nothing."""

    def __init__(self, work_out: Callable[[bytes], _T]) -> None:
        self._work_out = work_out

    def __missing__(self, line: bytes) -> _T:
        if len(self) >= MOST_LINES:
            self.clear()
        answer = self[line] = self._work_out(line)
        return answer


def highest_power(size: int) -> int:
    """Of the largest tile: 131072 up to size 4, and beyond that the largest that the board has room to build."""
    return max(size, 4) ** 2 + 1


def toward_start(line: bytes) -> tuple[bytes, int]:
    """The line after a slide, and the points gained."""
    tiles: list[int] = []
    gained, can_merge, highest = 0, False, highest_power(len(line))
    for power in filter(None, line):
        if can_merge and tiles[-1] == power < highest:
            tiles[-1] += 1
            gained += 1 << tiles[-1]
            can_merge = False
        else:
            tiles.append(power)
            can_merge = True
    return bytes(tiles).ljust(len(line), b"\0"), gained


def toward_end(line: bytes) -> tuple[bytes, int]:
    slid, gained = toward_start(line[::-1])
    return slid[::-1], gained


def freedom(line: bytes) -> int:
    """Bit 0: the line can slide toward its start. Bit 1: toward its end."""
    return (toward_start(line)[0] != line) | (toward_end(line)[0] != line) << 1


def values(line: bytes) -> tuple[int, ...]:
    return tuple(power and 1 << power for power in line)
