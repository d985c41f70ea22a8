"""The rules that a row was made with, and as the API shows them."""

from datetime import datetime
from functools import lru_cache
from typing import Annotated, Protocol

from django.conf import settings
from msgspec import Struct

from duel2048.common.about import about
from duel2048.engine.modes import modes
from duel2048.engine.rules import Rules


class RulesShape(Struct, frozen=True, gc=False):
    """What a game is played by. They are fixed when it is made."""

    size: Annotated[int, about("The board's width and height, from 3 to 8.")]
    goal: Annotated[int, about("The tile that wins.")]
    seconds: Annotated[int | None, about("How long the duel runs. Null in a solo game.")]


class Timed(Protocol):
    """A duel, one of its games, or an arena."""

    size: int
    goal: int
    seconds: int | None

    @property
    def starts_at(self) -> datetime | None: ...
    @property
    def ends_at(self) -> datetime | None: ...


@lru_cache(maxsize=1024)
def show_rules(rules: Rules) -> RulesShape:
    return RulesShape(*rules)


def server_modes() -> dict[str, Rules]:
    return modes(settings.DUEL_SECONDS)


def duel_rules(row: Timed) -> Rules:
    return Rules(row.size, row.goal, length_of(row))


def length_of(row: Timed) -> int:
    """In seconds. Version 0.1.0 stored none, so for a duel that it started, the clock says."""
    if row.seconds is None and row.starts_at and row.ends_at:
        return round((row.ends_at - row.starts_at).total_seconds())
    return row.seconds or settings.DUEL_SECONDS
