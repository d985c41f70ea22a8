"""Whether a player's wins come from accounts that are there to lose, in duels whose scores do not bear them out.

A strong player beats newcomers again and again too, but they play their games out, and the winner's scores are good.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from duel2048.moderation.signs import Finding

FEWEST_WINS = 6
FEWEST_WEAK_LOSERS = 3
SHARE_OF_WINS = 0.5
EARLY = 1 / 3  # of a duel's time


class Meeting(NamedTuple):
    """A finished duel, as the player had it."""

    opponent: UUID
    won: bool
    points: int  # of rating
    score: int
    their_score: int
    they_resigned: bool
    they_were_stuck: bool
    they_played_for: float  # the share of the duel's time that had passed at their last move

    @property
    def given_up(self) -> bool:
        ahead = self.they_resigned and self.their_score > self.score
        return ahead or (not self.they_were_stuck and self.they_played_for < EARLY)


def doubtful_wins(meetings: Sequence[Meeting], usual_score: float) -> list[Meeting]:
    """Over those who never beat the player, and who gave up, or lost more than once to less than the usual score.

    None, unless they are many and most of the player's wins.
    """
    wins = [each for each in meetings if each.won]
    beaten, rivals = Counter(each.opponent for each in wins), {each.opponent for each in meetings if not each.won}
    doubtful = [
        each
        for each in wins
        if each.opponent not in rivals and (each.given_up or (beaten[each.opponent] > 1 and each.score < usual_score))
    ]
    return doubtful if _are_enough(doubtful, meetings) else []


def farms(meetings: Sequence[Meeting], usual_score: float, winners: Collection[UUID], where: str) -> Finding | None:
    """`winners` are the opponents who have lately won a duel against anyone else, and so are there to play."""
    doubtful = doubtful_wins(meetings, usual_score)
    gave_up = Counter(each.opponent for each in doubtful if each.given_up)
    farmed = [each for each in doubtful if each.opponent not in winners or gave_up[each.opponent] > 1]
    if len({each.opponent for each in farmed}) < FEWEST_WEAK_LOSERS:  # a weak player may well have a weaker friend
        farmed = [each for each in farmed if each.given_up]
    if not _are_enough(farmed, meetings):
        return None
    accounts, points = len({each.opponent for each in farmed}), sum(each.points for each in farmed)
    usual = f", where {usual_score:,.0f} is usual" if usual_score else ""
    return Finding(
        f"{len(farmed)} of this player's {sum(each.won for each in meetings)} wins {where}"
        f"{f', worth {points:,} rating points,' * bool(points)} came from {accounts} account{'s' * (accounts > 1)} "
        f"that never won against them. In {sum(each.given_up for each in farmed)} of those the loser gave up early "
        f"or while ahead. The mean scores were {sum(each.score for each in farmed) // len(farmed):,} to "
        f"{sum(each.their_score for each in farmed) // len(farmed):,}{usual}."
    )


def _are_enough(wins: Sequence[Meeting], meetings: Sequence[Meeting]) -> bool:
    return len(wins) >= max(FEWEST_WINS, SHARE_OF_WINS * sum(each.won for each in meetings))
