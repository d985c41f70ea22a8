"""The answer to a client's inputs."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from duel2048.common.about import about
from duel2048.common.errors import Code, Refused
from duel2048.common.limits import LIMITS
from duel2048.games.shapes import GameShape, StepShape, show_game, show_step
from duel2048.play.rules import Outcome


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


def reply_to(outcome: Outcome, game: GameShape | None = None) -> PlayedShape:
    """Raises the refusal if no new input was applied. `game` is the outcome's own, if already shown."""
    game, stop = game or show_game(outcome.state), outcome.stop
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
