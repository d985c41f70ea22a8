"""The formats that are played in rounds. Each is one value, and it is all pure.

A player is known by their seed, from 1 for the highest rated.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from duel2048.arenas import swiss

Pair: TypeAlias = tuple[int, int | None]  # a bye has no second


class Meeting(NamedTuple):
    """A pair of one round, and what it gave them."""

    round: int
    first: int
    second: int | None
    winner: int | None = None
    points: tuple[int, int] = (0, 0)


class Progress(NamedTuple):
    """A tournament so far."""

    players: int
    meetings: Sequence[Meeting] = ()  # by round, and within one as they were paired
    gone: Collection[int] = ()  # those who cannot play now, such as the banned

    @property
    def round(self) -> int:
        return self.meetings[-1].round if self.meetings else 0

    def points(self) -> Counter[int]:
        points: Counter[int] = Counter()
        for player, _, own in self.sides():
            points[player] += own
        return points

    def sides(self) -> list[tuple[int, int | None, int]]:
        """Each meeting from each player's side: the player, the opponent and the player's points."""
        firsts = [(each.first, each.second, each.points[0]) for each in self.meetings]
        return firsts + [(each.second, each.first, each.points[1]) for each in self.meetings if each.second]


@dataclass(frozen=True, kw_only=True)
class Format:
    name: str
    most_players: int
    rounds_for: Callable[[int, int | None], int]  # from the number of players, and of rounds that the host asked for
    pair: Callable[[Progress], list[Pair]]  # the next round, or nothing if there can be none
    tiebreaks: Callable[[Progress], Mapping[int, int]]  # among equals in points, the higher goes first
    takes_rounds: bool = False  # the host may say how many
    takes_late_entries: bool = False
    eliminates: bool = False  # one of each pair goes on and the other is out, and `tiebreaks` come before points


def _rounds_to_meet_all(players: int) -> int:
    return players - 1 + players % 2


def _rounds_to_leave_one(players: int) -> int:
    return (players - 1).bit_length()


def _pair_round_robin(progress: Progress) -> list[Pair]:
    """All sit in a circle, which turns by one each round around a fixed seat. With an odd number that seat is empty.

    >>> _pair_round_robin(Progress(5))
    [(2, 5), (3, 4), (1, None)]
    """
    turning = _rounds_to_meet_all(progress.players)
    circle = [(progress.round + place) % turning + 1 for place in range(turning)]
    pairs: list[Pair] = [_by_seed(circle[place], circle[-place]) for place in range(1, turning // 2 + 1)]
    return [*pairs, (circle[0], progress.players if progress.players > turning else None)]


def _points_among_the_tied(progress: Progress) -> Counter[int]:
    points, among = progress.points(), Counter[int]()
    for player, opponent, own in progress.sides():
        if opponent and points[opponent] == points[player]:
            among[player] += own
    return among


def _pair_swiss(progress: Progress) -> list[Pair]:
    points = progress.points()
    present = {seed: points[seed] for seed in range(1, progress.players + 1) if seed not in progress.gone}
    return swiss.pair(present, {(player, opponent) for player, opponent, _ in progress.sides()})


def _opponents_points(progress: Progress) -> Counter[int]:
    points, theirs = progress.points(), Counter[int]()
    for player, opponent, _ in progress.sides():
        if opponent:
            theirs[player] += points[opponent]
    return theirs


def _pair_knockout(progress: Progress) -> list[Pair]:
    """In the bracket's order, in which the best two seeds can meet only in the final, and so on down.

    >>> _pair_knockout(Progress(6))
    [(1, None), (4, 5), (2, None), (3, 6)]
    """
    if progress.round:
        left = [each.winner for each in progress.meetings if each.round == progress.round and each.winner]
        return [_by_seed(*pair) for pair in zip(left[::2], left[1::2], strict=False)]
    line = [1]
    while 2 * len(line) < progress.players:
        line = [each for seed in line for each in (seed, 2 * len(line) + 1 - seed)]
    opponents = (2 * len(line) + 1 - seed for seed in line)
    return [(seed, other if other <= progress.players else None) for seed, other in zip(line, opponents, strict=True)]


def _round_reached(progress: Progress) -> dict[int, int]:
    """The champion has reached the round after the final."""
    return {
        player: each.round + (player == each.winner)
        for each in progress.meetings
        for player in (each.first, each.second)
        if player
    }


def _by_seed(one: int, other: int) -> Pair:
    return min(one, other), max(one, other)


ROUND_ROBIN = Format(
    name="round_robin",
    most_players=32,
    rounds_for=lambda players, asked: _rounds_to_meet_all(players),
    pair=_pair_round_robin,
    tiebreaks=_points_among_the_tied,
)
SWISS = Format(
    name="swiss",
    most_players=1000,
    rounds_for=lambda players, asked: min(asked or _rounds_to_leave_one(players), _rounds_to_meet_all(players)),
    pair=_pair_swiss,
    tiebreaks=_opponents_points,
    takes_rounds=True,
    takes_late_entries=True,
)
KNOCKOUT = Format(
    name="knockout",
    most_players=1024,
    rounds_for=lambda players, asked: _rounds_to_leave_one(players),
    pair=_pair_knockout,
    tiebreaks=_round_reached,
    eliminates=True,
)

IN_ROUNDS = {each.name: each for each in (ROUND_ROBIN, SWISS, KNOCKOUT)}
ARENA = "arena"  # it has no rounds: `rules.py` pairs whoever waits
NAMES = (ARENA, *IN_ROUNDS)
