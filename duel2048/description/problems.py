"""What an error looks like."""

from typing import Annotated

from msgspec import UNSET, UnsetType

from duel2048.common.about import about
from duel2048.common.errors import Code
from duel2048.ops.health import State
from duel2048.play.replies import RefusalShape


class ProblemShape(RefusalShape):
    """An error, in the shape of RFC 9457."""

    checks: Annotated[
        dict[str, State] | UnsetType,
        about(
            "Only from `/readyz`. The state of `database`, of the `sweep` that ends duels, "
            "and of `redis` where the server uses one. A background task that has just died is `down`, by its name."
        ),
    ] = UNSET
    error: Annotated[
        str | UnsetType, about("Only under `/oauth`: OAuth's own code for it, such as `invalid_grant`.")
    ] = UNSET
    error_description: Annotated[str | UnsetType, about("With `error`: the same as `detail`.")] = UNSET


WITH_WAIT: tuple[Code, ...] = ("not_started", "too_fast", "rate_limited", "unavailable")
