"""HTTP replies made without Django."""

from typing import IO, NamedTuple

import msgspec

from duel2048.common import metrics
from duel2048.common.errors import PROBLEM_JSON, Refused

SPOOL_BYTES = 1_048_576  # a streamed body goes to disk past this
PIECE_BYTES = 65_536

# What Django's middleware adds to the API's other replies.
_FOR_BROWSERS = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"Retry-After, X-Request-Id"),
    (b"x-content-type-options", b"nosniff"),
]


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes | IO[bytes]


def json_reply(body: bytes, status: int = 200, media_type: bytes = b"application/json") -> Reply:
    return Reply(status, [(b"content-type", media_type), (b"content-length", b"%d" % len(body)), *_FOR_BROWSERS], body)


def problem_reply(refusal: Refused) -> Reply:
    metrics.REFUSALS.labels(refusal.code).inc()
    reply = json_reply(msgspec.json.encode(refusal.problem()), refusal.status, PROBLEM_JSON.encode())
    reply.headers.extend((name.lower().encode(), value.encode()) for name, value in refusal.headers().items())
    return reply
