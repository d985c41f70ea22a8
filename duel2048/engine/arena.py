"""How an arena scores a player's duels."""

from typing import Literal, NamedTuple, TypeAlias

Outcome: TypeAlias = Literal["win", "draw", "loss"]

POINTS: dict[Outcome, int] = {"win": 2, "draw": 1, "loss": 0}
WINS_FOR_A_STREAK = 2


class Tally(NamedTuple):
    points: int = 0
    score: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    wins_in_a_row: int = 0

    @property
    def streak(self) -> bool:
        return self.wins_in_a_row >= WINS_FOR_A_STREAK

    def after(self, outcome: Outcome, score: int) -> "Tally":
        """A duel that is played on a streak counts double, so the draw that ends one is worth 2."""
        return Tally(
            self.points + POINTS[outcome] * (2 if self.streak else 1),
            self.score + score,
            self.wins + (outcome == "win"),
            self.draws + (outcome == "draw"),
            self.losses + (outcome == "loss"),
            self.wins_in_a_row + 1 if outcome == "win" else 0,
        )
