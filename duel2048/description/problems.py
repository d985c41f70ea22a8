"""What an error looks like."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from duel2048.common.about import about
from duel2048.common.clock import Timestamp
from duel2048.common.errors import Code
from duel2048.games.shapes import GameShape
from duel2048.ops.health import State


class RefusalShape(Struct):
    """What `Refused.problem` gives, with every extra that a refusal may carry."""

    status: Annotated[int, about("The HTTP status that goes with the code.")]
    code: Annotated[Code, about("What went wrong. This is stable: act on it, never on the words.")]
    title: Annotated[str, about("The code in words.")]
    detail: Annotated[str, about("What went wrong this time, in words fit to show a person.")]
    errors: Annotated[
        dict[str, list[str]] | UnsetType, about("With `invalid`: the messages for each field at fault.")
    ] = UNSET
    game: Annotated[GameShape | UnsetType, about("With a refused input: the game as it is stored.")] = UNSET
    retry_after_ms: Annotated[
        int | UnsetType, about("With `rate_limited`, `too_fast`, `not_started` and `unavailable`: how long to wait.")
    ] = UNSET
    until: Annotated[
        Timestamp | UnsetType | None, about("With `banned`: when the ban ends, or null if it is for good.")
    ] = UNSET


class ProblemShape(RefusalShape):
    """An error, in the shape of RFC 9457."""

    checks: Annotated[
        dict[str, State] | UnsetType,
        about(
            "Only from `/readyz`. The state of `database`, of the `sweep` that ends duels, "
            "and of `redis` where the server uses one."
        ),
    ] = UNSET


# The refusals of an input that carry the game as it is stored.
WITH_GAME: tuple[Code, ...] = (
    "seq_conflict", "seq_gap", "not_started", "game_over", "paused", "not_allowed_in_duel",
    "nothing_to_undo", "not_paused", "too_fast",
)  # fmt: skip
WITH_WAIT: tuple[Code, ...] = ("not_started", "too_fast", "rate_limited", "unavailable")
