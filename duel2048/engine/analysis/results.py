"""What an analysis finds. Its totals are sums, so that parts of a game, or several games, can be added up."""

import math
from collections.abc import Iterable
from typing import Self

from msgspec import Struct, field

from duel2048.engine.analysis.models import Judgement, Model
from duel2048.engine.board import Board, Direction
from duel2048.engine.tiles import Spawn

WORST_KEPT = 10


class Move(Struct, frozen=True, array_like=True):
    """A slide that changed the board."""

    seq: int
    board: Board  # before it
    score: int  # before it
    action: Direction
    spawn: Spawn


class Judged(Struct, frozen=True):
    """A move against the best. `best` and `loss` are None on a board that the model cannot judge."""

    seq: int
    action: Direction
    best: Direction | None
    loss: int | None
    judgement: Judgement | None


class Luck(Struct, frozen=True):
    """Each tile has a rank from 0 to 1 among those that could have come. Add the luck of games to pool them.

    >>> (Luck(3.0, 9.0) + Luck(7.0, 16.0)).deviations
    2.0
    """

    surplus: float = 0.0  # the sum of the ranks' distances above ½
    variance: float = 0.0  # of that sum, for a player who cannot see ahead

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(self.surplus + other.surplus, self.variance + other.variance)

    @property
    def deviations(self) -> float:
        return self.surplus / math.sqrt(self.variance) if self.variance else 0.0


class Totals(Struct):
    moves: int = 0
    judged: int = 0
    choices: int = 0  # judged moves that had another legal slide; a forced move shows no skill
    best_choices: int = 0  # those that lost nothing
    accuracy_sum: float = 0.0  # over the choices
    inaccuracies: int = 0
    mistakes: int = 0
    blunders: int = 0
    worst: list[Judged] = field(default_factory=list)
    luck: Luck | None = Luck()  # None after an undo, which shows a player the next tile

    @property
    def accuracy(self) -> float | None:
        return self.accuracy_sum / self.choices if self.choices else None

    def count(self, model: Model, move: Judged, *, forced: bool) -> None:
        self.moves += 1
        if move.loss is None:
            return
        self.judged += 1
        if not forced:
            self.choices += 1
            self.best_choices += not move.loss
            self.accuracy_sum += model.accuracy(move.loss)
        if move.judgement:
            self.inaccuracies += move.judgement == "inaccuracy"
            self.mistakes += move.judgement == "mistake"
            self.blunders += move.judgement == "blunder"
            self.worst = _worst_of([*self.worst, move])


def _worst_of(moves: Iterable[Judged]) -> list[Judged]:
    return sorted(moves, key=lambda move: -(move.loss or 0))[:WORST_KEPT]


class Analysis(Struct):
    """A game's totals, as the API and `duel2048 analyse --json` give them."""

    model: str
    moves: int
    judged: int
    accuracy: float | None
    luck: float | None
    inaccuracies: int
    mistakes: int
    blunders: int
    worst: list[Judged]

    @classmethod
    def of(cls, model: str, totals: Totals) -> Self:
        return cls(
            model=model,
            moves=totals.moves,
            judged=totals.judged,
            accuracy=None if totals.accuracy is None else round(totals.accuracy, 1),
            luck=None if totals.luck is None else round(totals.luck.deviations, 2) + 0.0,  # never -0.0
            inaccuracies=totals.inaccuracies,
            mistakes=totals.mistakes,
            blunders=totals.blunders,
            worst=totals.worst,
        )
