"""What a client sends to a game, by REST or by socket."""

from typing import Any, NamedTuple

from duel2048.common.errors import invalid
from duel2048.common.limits import LIMITS
from duel2048.engine.game import ACTIONS, Action

HIGHEST_SEQ = 2**31 - 1
_BY_NAME: dict[str, Action] = {action: action for action in ACTIONS}


class Inputs(NamedTuple):
    seq: int  # of the first action
    actions: list[Action]


def parse_inputs(message: dict[str, Any]) -> Inputs:
    """Forgives a number sent as a string, and an action's letter case."""
    seq, names = message.get("seq"), message.get("actions")
    if type(seq) is not int:
        seq = _as_whole_number(seq)
    if not 1 <= seq <= HIGHEST_SEQ:
        raise invalid("seq", f"Must be a whole number from 1 to {HIGHEST_SEQ}.")
    if not isinstance(names, list) or not 1 <= len(names) <= LIMITS.actions_per_input:
        raise invalid("actions", f"Must be a list of 1 to {LIMITS.actions_per_input} actions.")
    try:
        return Inputs(seq, [_BY_NAME[name.strip().lower()] for name in names])
    except (KeyError, AttributeError):
        raise invalid("actions", f"Each must be one of {', '.join(ACTIONS)}.") from None


def _as_whole_number(value: object) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and len(value) < 20 and value.strip().isdecimal():
        return int(value.strip())
    return 0
