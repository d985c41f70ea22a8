"""What an error looks like, and what a client should do about each."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from duel2048.common.about import about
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

MEANINGS: dict[Code, str] = {
    "invalid": "The request is malformed. `errors` says what is wrong with each field.",
    "unauthenticated": "The token is missing, unknown or revoked.",
    "bad_credentials": "The username or password is wrong. The token, if one was sent, is still good.",
    "forbidden": "This account, or this kind of token, may not do that.",
    "banned": "A moderator has banned the account.",
    "not_found": "No such route, or nothing has that id, code or name.",
    "method_not_allowed": "The route exists, but not with this method.",
    "too_large": "The body is over `limits.body_bytes`.",
    "unsupported_media_type": "The body is not declared as JSON.",
    "seq_conflict": "Another device moved. Drop what you have not sent, and adopt the error's `game`.",
    "seq_gap": "An earlier input is missing. Await the replies in flight, then send again from `game.seq + 1`.",
    "not_started": "The duel is waiting or counting down. Send again after `retry_after_ms`.",
    "game_over": "The game has ended, or its duel has.",
    "paused": "The solo game is paused at its first 2048. Send `continue`.",
    "not_allowed_in_duel": "A duel's game takes no `undo` or `continue`, and ends only with its duel.",
    "nothing_to_undo": "`undos_left` is 0.",
    "not_paused": "`continue` was sent to a game that is not paused.",
    "username_taken": "Another account has that username, in some letter case.",
    "player_busy": "You are in an unfinished duel. Finish it or resign first.",
    "host_busy": "The invite's host is in another duel. The invite stays open, so try later.",
    "own_invite": "You cannot duel yourself.",
    "invite_closed": "The invite was accepted, cancelled or declined, or has expired.",
    "not_finished": "The game or duel has to be over first.",
    "duel_closed": "The time for a rematch or a reaction has passed, or the rematch was declined.",
    "limit_reached": "One of the `limits` in the server's config is used up. `detail` says which.",
    "rate_limited": "One of `limits.rates` is used up. Send again after `retry_after_ms`.",
    "too_fast": "The input is ahead of the duel's pace. Send it again after `retry_after_ms`.",
    "server_error": "A fault in the server, which it has logged.",
    "unavailable": "The database cannot be reached, so the outcome is unknown. Sending the same inputs again is safe.",
}
