"""The id of the request being handled, for log lines."""

from contextvars import ContextVar

current: ContextVar[str | None] = ContextVar("request_id", default=None)
