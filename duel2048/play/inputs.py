"""What a client sends to a game, by REST or by socket."""

from typing import Annotated

from msgspec import Meta, Struct

from duel2048.common.about import about
from duel2048.common.limits import LIMITS
from duel2048.engine.game import ACTIONS, Action

HIGHEST_SEQ = 2**31 - 1


class Inputs(Struct, gc=False):
    seq: Annotated[
        int,
        Meta(ge=1, le=HIGHEST_SEQ),
        about("The first action's number: the game's `seq`, plus those in flight, plus 1."),
    ]
    actions: Annotated[
        list[Action],
        Meta(min_length=1, max_length=LIMITS.actions_per_input),
        about(
            f"A list of 1 to {LIMITS.actions_per_input} of {', '.join(ACTIONS)}. "
            "Applied in order, up to the first refusal."
        ),
    ]
