"""What a pair's duels decide, in a format that has rounds. It is all pure. A side is 0 for the higher seed, or 1."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from duel2048.arenas.formats import Format

Outcome: TypeAlias = Literal["win", "draw", "walkover", "bye", "seed", "absent", "void"]

POINTS_FOR_A_WIN = 2
POINTS_FOR_A_DRAW = 1
DRAWS_BEFORE_THE_SEED_DECIDES = 3


class Attempt(NamedTuple):
    """A duel that is over, and that the server did not spoil."""

    played: bool
    winner: int | None  # of one that was not played, whoever alone did not fail
    scores: tuple[int, int] = (0, 0)
    voided: bool = False


class Verdict(NamedTuple):
    outcome: Outcome
    winner: int | None = None


BYE = Verdict("bye", 0)


def points_of(verdict: Verdict | None, draws: int) -> tuple[int, int]:
    """Each draw pays, though it is played again. Going on by seed, or by a void duel, does not."""
    winner = verdict.winner if verdict and verdict.outcome not in ("seed", "void") else None
    first, second = (POINTS_FOR_A_DRAW * draws + POINTS_FOR_A_WIN * (winner == side) for side in (0, 1))
    return first, second


def draws_in(attempts: Sequence[Attempt]) -> int:
    return sum(attempt.played and attempt.winner is None and not attempt.voided for attempt in attempts)


def of_duels(format: Format, attempts: Sequence[Attempt]) -> Verdict | None:
    """None while the pair has a duel to play. Where one must go on, a draw or a void duel is played again."""
    draws = 0
    for attempt in attempts:
        if attempt.voided:
            if not format.eliminates:
                return Verdict("void")
        elif not attempt.played:
            return of_absence(format, (attempt.winner == 0, attempt.winner == 1))
        elif attempt.winner is not None:
            return Verdict("win", attempt.winner)
        elif not format.eliminates:
            return Verdict("draw")
        elif (draws := draws + 1) == DRAWS_BEFORE_THE_SEED_DECIDES:
            return Verdict("seed", 0)
    return None


def of_absence(format: Format, present: tuple[bool, bool]) -> Verdict:
    """At most one of the two is there to play."""
    if any(present):
        return Verdict("walkover", present.index(True))
    return Verdict("seed", 0) if format.eliminates else Verdict("absent")
