"""Signs of cheating, as pure functions. `flagging` gives them games and duels, and raises what they find."""

from typing import NamedTuple

# The most that the chance of a false alarm may be, for each game that an honest player plays. A thousand games
# together then hold them less than once in a million.
FLAG_CHANCE = 1e-5
HOLD_CHANCE = 1e-9


class Finding(NamedTuple):
    reason: str  # the evidence, in words
    holding: bool = False
