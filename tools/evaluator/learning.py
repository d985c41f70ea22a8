"""Temporal-difference learning of an n-tuple network of afterstates, compiled by numba.

The method is Szubert and Jaśkowski's (2014), with λ-returns. A board is one integer here: four bits to a cell, and
sixteen to a row whatever its size.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from duel2048.engine import lines
from duel2048.engine.evaluator.patterns import Patterns

LAMBDA = 0.5
LONGEST_GAME = 15_000  # moves: too few to build a tile that four bits cannot hold
SLIP_RATES = (0.005, 0.3)  # the least and the most of a game's slides that are random, if any are


class Round(NamedTuple):
    games: int
    rate: float  # of learning
    # A game's hardest boards come at its end. So it is taken up again from its middle, up to this many times.
    restarts: int = 0
    # A network that meets only its own tidy boards misjudges people's. So this share of the games has random slides
    # in it, and learns from what the best slide would have given.
    with_slips: float = 0.0


Learn: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.float32], Round, int], NDArray[np.int64]]


def _row_slides(size: int) -> NDArray[np.int32]:
    """By row, and by whether it slides toward its end: the row afterwards, and the points gained."""
    table = np.zeros((16**size, 2, 2), np.int32)
    for row in range(16**size):
        line = bytes(row >> 4 * cell & 15 for cell in range(size))
        for end, slide in enumerate((lines.toward_start, lines.toward_end)):
            slid, gained = slide(line)
            table[row, end] = sum(min(power, 15) << 4 * cell for cell, power in enumerate(slid)), gained
    return table


def learner(patterns: Patterns) -> Learn:
    """`learn(weights, visits, round, seed)`, which gives the score and last board of each whole game without slips.

    If `visits` is empty, all weights learn alike. Otherwise it counts each weight's lessons, and the fewer that a
    weight has had, the more of an error it takes.
    """
    size, placements, row_slides = patterns.size, patterns.placements(), _row_slides(patterns.size)
    count = len(placements)
    starts = np.array([start for start, _ in placements], np.uint32)
    strides = np.zeros((size, size, count), np.uint32)
    for number, (_, cells) in enumerate(placements):
        for digit, cell in enumerate(cells):
            strides[cell // size, cell % size, number] = patterns.powers**digit

    @njit(inline="always")
    def transposed(board: int) -> int:
        swapped = (board ^ board >> 12) & 0x0000F0F00000F0F0
        board ^= swapped | swapped << 12
        swapped = (board ^ board >> 24) & 0x00000000FF00FF00
        return board ^ (swapped | swapped << 24)

    @njit(inline="always")
    def slide(table: Any, board: int, way: int) -> tuple[int, int]:
        rows = transposed(board) if way < 2 else board
        after: Any = 0
        gained = 0
        for row in range(size):
            line = rows >> 16 * row & 0xFFFF
            after |= np.int64(table[line, way & 1, 0]) << 16 * row
            gained += table[line, way & 1, 1]
        return transposed(after) if way < 2 else after, gained

    @njit(inline="always")
    def with_new_tile(board: int) -> int:
        while True:
            lot = int(np.random.random() * 10 * size * size)
            shift = 16 * (lot // 10 // size) + 4 * (lot // 10 % size)
            if not board >> shift & 15:
                return board | (1 if lot % 10 else 2) << shift

    @njit(inline="always")
    def locate(board: int, places: Any, at: int) -> None:
        for number in range(count):
            place = starts[number]
            for row in range(size):
                for column in range(size):
                    power = np.uint32(board >> 16 * row + 4 * column & 15)
                    place = np.uint32(place + power * strides[row, column, number])
            places[at, number] = place

    @njit(inline="always")
    def value(weights: Any, places: Any, at: int) -> Any:
        total = np.float32(0)
        for number in range(count):
            total += weights[places[at, number]]
        return total

    @njit(inline="always")
    def teach_the_rarest(weights: Any, visits: Any, places: Any, error: float) -> Any:
        """Gives the change in the board's value, which is never more than the error."""
        shares: Any = np.float32(0)
        for number in range(count):
            shares += np.float32(1) / visits[places[0, number]]
        step = np.float32(error / max(shares, 1))
        for number in range(count):
            weights[places[0, number]] += step / visits[places[0, number]]
            visits[places[0, number]] += 1
        return step * shares

    @njit(error_model="numpy")
    def play_and_learn(
        table: Any, weights: Any, visits: Any, board: int, rate: float, slip_rate: float
    ) -> tuple[int, int, int]:
        """Gives the score, the last board and the middle one."""
        options, afters, points = np.empty((4, count), np.uint32), np.empty(4, np.int64), np.empty(4, np.int64)
        path, gains = np.empty(LONGEST_GAME, np.int64), np.empty(LONGEST_GAME, np.int64)
        forgone = np.empty(LONGEST_GAME)  # at a slip, the value of the best slide; else not a number
        moves = 0
        while moves < LONGEST_GAME:
            ways = 0
            for way in range(4):
                afters[ways], points[ways] = slide(table, board, way)
                if afters[ways] != board:
                    locate(afters[ways], options, np.uint32(ways))
                    ways += 1
            if not ways:
                break
            best, top = 0, -np.inf
            for option in range(ways):
                worth = points[option] + value(weights, options, option)
                if worth > top:
                    best, top = option, worth
            chosen = np.random.randint(ways) if slip_rate and np.random.random() < slip_rate else best
            path[moves], gains[moves], forgone[moves] = (
                afters[chosen],
                points[chosen],
                np.nan if chosen == best else top,
            )
            board, moves = with_new_tile(afters[chosen]), moves + 1
        target = 0.0
        for move in range(moves - 1, -1, -1):
            locate(path[move], options, 0)
            estimate = value(weights, options, 0)
            step = np.float32(rate / count * (target - estimate))
            if len(visits):
                step = teach_the_rarest(weights, visits, options, rate * (target - estimate)) / np.float32(count)
            else:
                for number in range(count):
                    weights[options[0, number]] += step
            if np.isnan(forgone[move]):
                target = gains[move] + LAMBDA * target + (1 - LAMBDA) * (estimate + step * count)
            else:
                target = forgone[move]
        return gains[:moves].sum(), board, with_new_tile(path[moves // 2]) if moves else board

    @njit
    def learn(
        table: Any, weights: Any, visits: Any, games: int, rate: float, restarts: int, with_slips: float, seed: int
    ) -> Any:
        np.random.seed(seed)
        results, whole = np.zeros((games, 2), np.int64), 0
        least, most = SLIP_RATES
        for _ in range(games):
            slip_rate = least * (most / least) ** np.random.random() if np.random.random() < with_slips else 0.0
            score, last, middle = play_and_learn(
                table, weights, visits, with_new_tile(with_new_tile(0)), rate, slip_rate
            )
            if not slip_rate:
                results[whole, 0], results[whole, 1] = score, last
                whole += 1
                for _ in range(restarts):
                    middle = play_and_learn(table, weights, visits, middle, rate, 0.0)[2]
        return results[:whole]

    return lambda weights, visits, plan, seed: learn(row_slides, weights, visits, *plan, seed)
