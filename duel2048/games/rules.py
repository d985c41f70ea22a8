"""The rules that a row was made with, and as the API shows them."""

from functools import lru_cache
from typing import Annotated

from django.conf import settings
from msgspec import Struct

from duel2048.common.about import about
from duel2048.engine.modes import modes
from duel2048.engine.rules import Rules
from duel2048.games.models import Ruled


class RulesShape(Struct, frozen=True, gc=False):
    """What a game is played by. They are fixed when it is made."""

    size: Annotated[int, about("The board's width and height, from 3 to 8.")]
    goal: Annotated[int, about("The tile that wins.")]
    seconds: Annotated[int | None, about("How long the duel runs. Null in a solo game.")]


@lru_cache(maxsize=1024)
def show_rules(rules: Rules) -> RulesShape:
    return RulesShape(*rules)


def server_modes() -> dict[str, Rules]:
    return modes(settings.DUEL_SECONDS)


def duel_rules(row: Ruled) -> Rules:
    return Rules(row.size, row.goal, row.seconds)
