"""Whether a player's tiles have been too kind for one who cannot see ahead.

For such a player, weak or strong, each tile's distance from the middle rank has a mean of 0, a known variance and a
size of at most ½. `_evidence` is then Bennett's supermartingale, and the chance that it ever reaches N, from any one
game on, is at most 1/N (Ville's inequality). That needs no model of how people play, and it survives resigning when
unlucky. It does need every game to be counted, however it went.
"""

from collections.abc import Sequence
from math import exp, log

from duel2048.engine.analysis.results import Luck
from duel2048.moderation.signs import FLAG_CHANCE, HOLD_CHANCE, Finding

GAMES_POOLED = 20
# These are left out of every game, so a shorter one need not be read. To leave out only the short games would make
# a player who resigns after a bad start look lucky.
OPENING_MOVES = 20
STAKES = (0.125, 0.25, 0.5, 1.0, 2.0)  # the small ones find a slight edge over many games, and the large a plain one


def too_lucky(games: Sequence[Sequence[Luck]]) -> Finding | None:
    """Of a player's games, newest first, each with its luck by every evaluator. The cheating may have begun at any."""
    runs = []
    for by_one_evaluator in zip(*games, strict=True):
        pooled = Luck()
        for count, luck in enumerate(by_one_evaluator, start=1):
            pooled += luck
            runs.append((_evidence(pooled) - log(len(games[0])), count, pooled.deviations))
    evidence, count, deviations = max(runs, default=(0, 0, 0))
    if evidence <= -log(FLAG_CHANCE):
        return None
    where = "this game" if count == 1 else f"the player's last {count} duels and daily games"
    holding = evidence > -log(HOLD_CHANCE)
    return Finding(
        f"In {where}, new tiles came where they helped: the luck is {deviations:.1f} standard deviations above chance. "
        f"Without seeing the tiles ahead, that happens in fewer than 1 game in "
        f"{1 / (HOLD_CHANCE if holding else FLAG_CHANCE):,.0f}.",
        holding,
    )


def _evidence(luck: Luck) -> float:
    """As a logarithm."""
    logs = [stake * luck.surplus - 4 * (exp(stake / 2) - 1 - stake / 2) * luck.variance for stake in STAKES]
    return max(logs) + log(sum(exp(each - max(logs)) for each in logs) / len(STAKES))
