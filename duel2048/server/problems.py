"""Errors that are answered without Django. A worker imports this before Django is set up."""

import msgspec

from duel2048.common import metrics
from duel2048.common.errors import PROBLEM_JSON, Refused

# What Django's middleware adds to the API's other replies.
_FOR_BROWSERS = {
    "access-control-allow-origin": "*",
    "access-control-expose-headers": "Retry-After, X-Request-Id",
    "x-content-type-options": "nosniff",
}


def problem_reply(refusal: Refused) -> tuple[int, list[tuple[bytes, bytes]], bytes]:
    """The status, headers and body."""
    metrics.REFUSALS.labels(refusal.code).inc()
    body = msgspec.json.encode(refusal.problem())
    headers = {"content-type": PROBLEM_JSON, "content-length": str(len(body))} | _FOR_BROWSERS | refusal.headers()
    return refusal.status, [(name.lower().encode(), value.encode()) for name, value in headers.items()], body
