"""The one rule that both paths of a move follow: a state, inputs and the time give a new state. Pure."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from duel2048.common.about import about
from duel2048.common.errors import Code
from duel2048.common.limits import LIMITS
from duel2048.engine import game as engine
from duel2048.engine.board import DIRECTIONS
from duel2048.engine.duel import pace_wait_ms
from duel2048.engine.game import ACTIONS, Action, Step
from duel2048.games.state import GameState, with_input

HIGHEST_SEQ = 2**31 - 1
RETRY_WINDOW = 256
# A waiting duel has no start yet, so there is no true wait to give.
WAITING_RETRY_MS = 1000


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


class Stop(NamedTuple):
    code: Code
    retry_after_ms: int | None = None


class Outcome(Struct, gc=False):
    state: GameState
    steps: list[Step]
    stop: Stop | None = None
    at_win: GameState | None = None  # as of the step that built the first 2048, if one did


def is_retry(state: GameState, inputs: Inputs) -> bool:
    """Whether `advance` needs the stored actions to judge these inputs."""
    return state.game.seq - RETRY_WINDOW < inputs.seq <= state.game.seq


def advance(state: GameState, inputs: Inputs, now_ms: int, pace: int, stored: Sequence[Action] = ()) -> Outcome:
    """Apply inputs up to the first refusal. For a retry, `stored` is the game's actions from `inputs.seq` on."""
    seq, actions = inputs.seq, inputs.actions
    if seq <= state.game.seq:
        repeated = min(len(actions), state.game.seq - seq + 1)
        if not is_retry(state, inputs) or actions[:repeated] != list(stored[:repeated]):
            return Outcome(state, [], Stop("seq_conflict"))
        seq, actions = seq + repeated, actions[repeated:]
    outcome = Outcome(state, [])
    for action in actions:
        outcome.stop = _objection(state, seq, action, now_ms, pace)
        if outcome.stop:
            break
        try:
            game, step = engine.play(state.game, action)
        except engine.IllegalAction as error:
            outcome.stop = Stop(error.code)
            break
        first_win = game.won and not state.game.won
        state = outcome.state = with_input(state, game, action, now_ms)
        outcome.steps.append(step)
        if first_win:
            outcome.at_win = state
        seq += 1
    return outcome


def _objection(state: GameState, seq: int, action: Action, now_ms: int, pace: int) -> Stop | None:
    """The refusals that come before the engine's own, in the order that the API promises."""
    if state.game.status == "finished" or (state.ends_ms is not None and state.ends_ms <= now_ms):
        return Stop("game_over")
    if seq != state.game.seq + 1:
        return Stop("seq_gap")
    if state.duel is not None:
        if action not in DIRECTIONS:
            return Stop("not_allowed_in_duel")
        if state.starts_ms is None:
            return Stop("not_started", WAITING_RETRY_MS)
        if now_ms < state.starts_ms:
            return Stop("not_started", state.starts_ms - now_ms)
        if wait_ms := pace_wait_ms(seq, now_ms - state.starts_ms, pace):
            return Stop("too_fast", wait_ms)
    elif state.daily and action == "undo":
        return Stop("not_allowed_in_daily")
    return Stop("limit_reached") if seq > LIMITS.game_inputs else None
