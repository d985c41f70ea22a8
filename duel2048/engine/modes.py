"""The named rules of a duel. Each has a queue and a board of its own."""

from duel2048.engine.rules import Rules, usual_rules

CLASSIC = "classic"
CLASSIC_SECONDS = 180


def modes(classic_seconds: int = CLASSIC_SECONDS) -> dict[str, Rules]:
    """A host chooses how long a classic duel lasts. Stored boards are numbered by this order: add only at its end."""
    return {
        CLASSIC: usual_rules(seconds=classic_seconds),
        "blitz": Rules(size=4, goal=512, seconds=60),
        "mini": Rules(size=3, goal=256, seconds=60),
        "big": Rules(size=5, goal=2048, seconds=180),
    }


MODES = tuple(modes())
