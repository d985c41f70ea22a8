"""From the server's JSON to values and refusals."""

from datetime import datetime
from typing import Any, TypeVar

import msgspec

from duel2048.client.board import Board
from duel2048.client.errors import BadReply, Refusal
from duel2048.client.values import Game, Rules, Value

T = TypeVar("T")


class _Problem(Value, frozen=True):
    code: str
    detail: str = ""
    errors: dict[str, list[str]] | None = None
    game: Game | None = None
    retry_after_ms: int | None = None
    rules: Rules | None = None
    until: datetime | None = None
    message: str | None = None
    token: str | None = None
    scope: str | None = None
    cause: str | None = None


def _custom(kind: type, data: Any) -> Board:
    if kind is not Board:
        raise NotImplementedError(kind)
    return Board(data)


def parse(text: str | bytes) -> Any:
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        raise BadReply("The server's reply is not JSON.") from None


def decode(data: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind, dec_hook=_custom, str_keys=True)
    except msgspec.ValidationError as error:
        raise BadReply(f"The server's reply is not what the API describes: {error}.") from None


def decode_refusal(data: Any, retry_after: float | None = None) -> Refusal:
    """The exception for a problem document or an `error` frame. Its own wait is finer than the header's."""
    problem = decode(data, _Problem)
    if problem.retry_after_ms is not None:
        retry_after = problem.retry_after_ms / 1000
    return Refusal.for_code(problem.code)(
        problem.code,
        problem.detail,
        errors=problem.errors,
        game=problem.game,
        retry_after=retry_after,
        rules=problem.rules,
        until=problem.until,
        message=problem.message,
        token=problem.token,
        scope=problem.scope,
        cause=problem.cause,
    )
