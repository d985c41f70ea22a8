"""The answer to a client's inputs, or their refusal."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from accounts.scopes import Scope
from accounts.shapes import UserShape
from duel2048.common.about import about
from duel2048.common.clock import Timestamp
from duel2048.common.errors import Cause, Code, Refused
from duel2048.common.limits import LIMITS
from duel2048.games.rules import RulesShape
from duel2048.games.shapes import GameShape, StepShape, show_game, show_step
from duel2048.play.rules import Outcome

# The refusals of an input that carry the game as it is stored.
WITH_GAME: tuple[Code, ...] = (
    "seq_conflict", "seq_gap", "not_started", "game_over", "paused", "not_allowed_in_duel",
    "not_allowed_in_daily", "nothing_to_undo", "not_paused", "too_fast",
)  # fmt: skip


class PlayedShape(Struct, gc=False):
    """The answer to inputs."""

    game: Annotated[GameShape, about("The game after the inputs, as it is committed to the database.")]
    steps: Annotated[
        list[StepShape], about("One for each new input that was applied. An input that repeats a stored one has none.")
    ]
    stopped: Annotated[
        Code | None, about("The refusal that kept the rest of the inputs out, or null if all were taken.")
    ]
    retry_after_ms: Annotated[
        int | UnsetType,
        about("Comes when `stopped` is `too_fast` or `not_started`: how long to wait before sending the rest."),
    ] = UNSET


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
    rules: Annotated[RulesShape | UnsetType, about("With `wrong_size`: the rules on offer.")] = UNSET
    retry_after_ms: Annotated[
        int | UnsetType, about("With `rate_limited`, `too_fast`, `not_started` and `unavailable`: how long to wait.")
    ] = UNSET
    cause: Annotated[Cause | UnsetType, about("With `unavailable`: why.")] = UNSET
    until: Annotated[
        Timestamp | UnsetType | None, about("With `banned`: when the ban ends, or null if it is for good.")
    ] = UNSET
    message: Annotated[str | UnsetType, about("With `banned`: what the moderator says to the player.")] = UNSET
    token: Annotated[
        str | UnsetType,
        about("With `banned` at login: a token with which to read notices, appeal, export or delete the account."),
    ] = UNSET
    user: Annotated[UserShape | UnsetType, about("With `token`: whose it is.")] = UNSET
    scope: Annotated[Scope | UnsetType, about("With `forbidden`: the scope that the token lacks, if that is why.")] = (
        UNSET
    )


def reply_to(outcome: Outcome) -> PlayedShape:
    """Raises the refusal if no new input was applied."""
    game, stop = show_game(outcome.state), outcome.stop
    steps = [show_step(step) for step in outcome.steps]
    if stop is None:
        return PlayedShape(game, steps, None)
    if steps:
        return PlayedShape(game, steps, stop.code, stop.retry_after_ms or UNSET)
    wait = {"retry_after_ms": stop.retry_after_ms} if stop.retry_after_ms else {}
    raise Refused(stop.code, _detail(stop.code, game), game=game, **wait)


def _detail(code: Code, game: GameShape) -> str:
    match code:
        case "seq_gap":
            return f"The next input is number {game.seq + 1}."
        case "limit_reached":
            return f"A game takes at most {LIMITS.game_inputs} inputs. It can still be ended."
    return ""
