"""Whether a built-in strategy chose a game's moves.

Accuracy cannot tell, as a good player loses as little as `strong` does. Making the very same moves can.

The moves are weighed by a likelihood ratio: a program that seldom strays, against a person who agrees with it far more
often than people do. For anyone who agrees no more often than that, the chance that the ratio ever reaches N is at
most 1/N (Ville's inequality), wherever we stop reading. Single moves may be obvious, as long as the mean chance of
agreeing over the moves that were read is within the bound.
"""

from collections.abc import Sequence
from itertools import islice
from math import log
from typing import NamedTuple

from duel2048.engine.analysis.agreement import FEWEST_TURNED_DOWN, agrees
from duel2048.engine.analysis.results import Move
from duel2048.engine.board import SIZE, legal_slides, size_of
from duel2048.engine.strategies import Level, depth_of
from duel2048.moderation.signs import FLAG_CHANCE, HOLD_CHANCE, Finding

LEVELS: tuple[Level, ...] = ("master", "strong", "casual", "expert")  # `beginner` slides at random
STRETCHES = 4  # of a game, each of which may be a program's or the player's own
SHORTEST_STRETCH = 150
PROBES = 10  # moves of a stretch, which decide whether the rest of it is read
MOVES_AT_ONCE = 25
MOST_CHOICES = 500  # that are read for one strategy
MOST_EMPTY_FOR_A_DEEP_SEARCH = 6
HOPELESS = -5.0  # of the ratio's logarithm
TRIES = len(LEVELS) * 2**STRETCHES  # the ways in which a strategy and a set of stretches can be picked


class Test(NamedTuple):
    person: float  # the most that one is taken to agree; a recorded game agrees on under 65 moves in 100
    program: float
    chance: float  # of a false alarm

    def weigh(self, agreed: Sequence[bool]) -> float:
        same, other = sum(agreed), len(agreed) - sum(agreed)
        return same * log(self.program / self.person) + other * log((1 - self.program) / (1 - self.person))

    def is_passed(self, agreed: Sequence[bool]) -> bool:
        return self.weigh(agreed) > log(TRIES / self.chance)


TO_FLAG = Test(0.85, 0.97, FLAG_CHANCE)
TO_HOLD = Test(0.90, 0.995, HOLD_CHANCE)


def plays_like_a_program(moves: Sequence[Move]) -> Finding | None:
    if not TO_FLAG.is_passed([True] * len(moves)):
        return None
    size = size_of(moves[0].board)
    for level in LEVELS:
        if level == "master" and size > SIZE:  # it plays as `expert` does there
            continue
        if agreed := _read(level, _likely_stretches(level, moves)):
            return Finding(
                f"In {sum(agreed)} of {len(agreed)} moves that had a real choice, the player made the very move of the "
                f"built-in strategy “{level}”. A good player makes about 6 in 10 of a strategy's moves.",
                # A person might learn what `casual` does, and how people play is known only for the usual board.
                holding=TO_HOLD.is_passed(agreed) and level != "casual" and size == SIZE,
            )
    return None


def _likely_stretches(level: Level, moves: Sequence[Move]) -> list[list[Move]]:
    """Those whose fullest boards, which are the cheapest to search, agree all but once."""
    count = max(1, min(STRETCHES, len(moves) // SHORTEST_STRETCH))
    stretches = [moves[number * len(moves) // count : (number + 1) * len(moves) // count] for number in range(count)]
    return [
        [move for move in stretch if _empty(move) <= MOST_EMPTY_FOR_A_DEEP_SEARCH or depth_of(level, move.board) < 2]
        for stretch in stretches
        if agrees(level, _probes(stretch)).count(False) <= 1
    ]


def _probes(stretch: Sequence[Move]) -> list[Move]:
    choices = (move for move in sorted(stretch, key=_empty) if len(legal_slides(move.board)) > FEWEST_TURNED_DOWN)
    return list(islice(choices, PROBES))


def _empty(move: Move) -> int:
    return move.board.count(0)


def _read(level: Level, stretches: list[list[Move]]) -> list[bool]:
    """The longest run of choices that is enough for a flag, or none. It leaves a stretch that is a person's."""
    agreed: list[bool] = []
    enough: list[bool] = []
    choices = 0
    for stretch in stretches:
        for start in range(0, len(stretch), MOVES_AT_ONCE):
            agreed += agrees(level, stretch[start : start + MOVES_AT_ONCE])
            choices += MOVES_AT_ONCE
            if TO_FLAG.is_passed(agreed) and len(agreed) > len(enough):
                enough = agreed.copy()
            if TO_HOLD.is_passed(agreed) or choices >= MOST_CHOICES:
                return enough
            if TO_FLAG.weigh(agreed) < HOPELESS:
                agreed = []
                break
    return enough
