"""Refusals: the one error that a caller is meant to see, over REST and the socket alike."""

from typing import Any, Literal, TypeAlias

from django.db import InterfaceError, OperationalError
from django.db.utils import InternalError

Code: TypeAlias = Literal[
    "invalid", "unauthenticated", "bad_credentials", "forbidden", "banned", "not_accepting",
    "not_found", "method_not_allowed", "too_large", "unsupported_media_type",
    "seq_conflict", "seq_gap", "not_started", "game_over", "paused", "not_allowed_in_duel",
    "not_allowed_in_daily", "nothing_to_undo", "not_paused",
    "username_taken", "player_busy", "host_busy", "own_invite", "wrong_size", "invite_closed", "not_finished",
    "duel_closed", "arena_closed", "limit_reached",
    "rate_limited", "too_fast", "server_error", "unavailable",
]  # fmt: skip
Cause: TypeAlias = Literal["database", "busy"]  # of `unavailable`

# Each code's HTTP status, and its title, which is also the detail where there is no more to say.
CODES: dict[Code, tuple[int, str]] = {
    "invalid": (400, "The request is not valid."),
    "unauthenticated": (401, "A valid token is needed."),
    "bad_credentials": (401, "The username or password is wrong."),
    "forbidden": (403, "This account may not do that."),
    "banned": (403, "This account is banned."),
    "not_accepting": (403, "That player is not accepting invites."),
    "not_found": (404, "There is no such thing."),
    "method_not_allowed": (405, "This route does not take that method."),
    "too_large": (413, "The request is too large."),
    "unsupported_media_type": (415, "The body must be JSON."),
    "seq_conflict": (409, "Another action is stored at that number."),
    "seq_gap": (409, "An earlier input is missing."),
    "not_started": (409, "The duel has not started."),
    "game_over": (409, "The game is over."),
    "paused": (409, "The game is paused at its win; send continue."),
    "not_allowed_in_duel": (409, "That is not allowed in a duel."),
    "not_allowed_in_daily": (409, "The daily game has no undo."),
    "nothing_to_undo": (409, "There is nothing to undo."),
    "not_paused": (409, "The game is not paused."),
    "username_taken": (409, "That username is taken."),
    "player_busy": (409, "You are in an unfinished duel."),
    "host_busy": (409, "The host is in another duel; the invite stays open."),
    "own_invite": (409, "This is your own invite."),
    "wrong_size": (409, "The board is of another size."),
    "invite_closed": (409, "The invite is no longer open."),
    "not_finished": (409, "It is not over yet."),
    "duel_closed": (409, "The duel is no longer open for that."),
    "arena_closed": (409, "The arena is over."),
    "limit_reached": (409, "A limit has been reached."),
    "rate_limited": (429, "Too many requests."),
    "too_fast": (429, "The input is ahead of the duel's pace."),
    "server_error": (500, "The server failed."),
    "unavailable": (503, "The server cannot do that right now."),
}

PROBLEM_JSON = "application/problem+json"

# What Django raises when the database is down, full or has dropped the connection.
DATABASE_DOWN = (OperationalError, InterfaceError, InternalError)


class Refused(Exception):
    """A request that is turned down. `extras` become fields of the error: `errors`, `game` and the like."""

    def __init__(self, code: Code, detail: str = "", **extras: Any) -> None:
        self.code = code
        self.status, self.title = CODES[code]
        self.detail = detail or self.title
        self.extras = extras
        super().__init__(f"{code}: {self.detail}")

    def problem(self) -> dict[str, Any]:
        """The error in the shape of RFC 9457."""
        return {
            "status": self.status,
            "code": self.code,
            "title": self.title,
            "detail": self.detail,
        } | self.extras

    def headers(self) -> dict[str, str]:
        if self.status == 401:
            return {"WWW-Authenticate": "Bearer"}
        if self.status in (429, 503):
            return {"Retry-After": str(max(1, -(-self.extras.get("retry_after_ms", 0) // 1000)))}
        return {}


def invalid(field: str, *messages: str) -> Refused:
    return invalid_fields({field: list(messages)})


def invalid_fields(errors: dict[str, list[str]]) -> Refused:
    detail = " ".join(f"{field}: {' '.join(messages)}" for field, messages in errors.items())
    return Refused("invalid", detail, errors=errors)


def unavailable() -> Refused:
    detail = "The database cannot be reached. Sending the same request again is safe."
    return Refused("unavailable", detail, cause="database", retry_after_ms=1000)


def busy(retry_after_ms: int) -> Refused:
    detail = "The server is too busy, and puts duels under way first. Nothing was done; ask again later."
    return Refused("unavailable", detail, cause="busy", retry_after_ms=retry_after_ms)
