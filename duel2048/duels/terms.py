"""The terms on which players agree to meet: the rules of their duel, and its mode if it has one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.conf import settings

from duel2048.common.errors import Refused, invalid
from duel2048.duels.models import OnTerms
from duel2048.engine.board import SIZE
from duel2048.engine.modes import CLASSIC
from duel2048.engine.rules import Rules, goals_for, usual_rules
from duel2048.games.rules import duel_rules, server_modes, show_rules


class Terms(NamedTuple):
    rules: Rules
    mode: str | None

    def columns(self) -> dict[str, Any]:
        """For a row that is `OnTerms`."""
        return self.rules._asdict() | {"mode": self.mode or ""}


def choose(mode: str | None = None, wanted: Mapping[str, int] | None = None) -> Terms:
    """From a mode, or from some fields of the rules. Rules that are a mode's own get its name."""
    modes = server_modes()
    if wanted is None:
        return Terms(modes[mode or CLASSIC], mode or CLASSIC)
    if mode is not None:
        raise invalid("rules", "Give either `mode` or `rules`, not both.")
    rules = usual_rules(wanted.get("size", SIZE), settings.DUEL_SECONDS)._replace(**wanted)
    if rules.goal not in (goals := goals_for(rules.size)):
        raise invalid("rules.goal", f"On size {rules.size}, must be a power of two from {goals[0]} to {goals[-1]}.")
    return Terms(rules, next((name for name in modes if modes[name] == rules), None))


def require_size(terms: Terms, size: int) -> None:
    """`size` is that of the board that a client is ready to draw."""
    if size != terms.rules.size:
        detail = f"That duel is on a board of size {terms.rules.size}, not {size}."
        raise Refused("wrong_size", detail, rules=show_rules(terms.rules))


def terms_of(row: OnTerms) -> Terms:
    return Terms(duel_rules(row), row.mode or None)
