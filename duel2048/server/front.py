"""What stands in front of Django: limits that must cost little, the choice of a lane, and the request's log line."""

import asyncio
import logging
import re
import secrets
import time
from typing import Any

from django.conf import settings

from duel2048.api import shortcut
from duel2048.common import request_id
from duel2048.common.database.threads import Lane
from duel2048.common.errors import Refused, invalid, unavailable
from duel2048.common.limits import LIMITS, rates
from duel2048.common.parsing import body_too_large
from duel2048.gateway.consumer import DuelConsumer
from duel2048.gateway.wire import Close, wire_of
from duel2048.server import bridge
from duel2048.server.replies import PIECE_BYTES, Reply, json_reply, problem_reply
from duel2048.server.runtime import Runtime

BODY_SECONDS = 30
POLICY_VIOLATION = 1008

_HASHES_A_PASSWORD = re.compile(
    r"/api/v1/(auth/(login|register|password-reset/confirm)|me|me/password)/?|/admin/(login|password_change)/"
)
_MAY_BE_LARGE = re.compile(r"/admin(/.*)?|/api/v1/(me/export|games/[^/]+/replay)/?")
_PROBES = ("/healthz", "/readyz", "/metrics")
_REQUEST_ID = re.compile(rb"[\w-]{1,64}")

logger = logging.getLogger("duel2048.requests")


async def http(scope: Any, receive: Any, send: Any) -> None:
    started = time.perf_counter()
    headers: dict[bytes, bytes] = dict(scope["headers"])
    given = headers.get(b"x-request-id", b"")
    this_id = given.decode() if settings.TRUSTED_PROXIES and _REQUEST_ID.fullmatch(given) else secrets.token_hex(8)
    request_id.current.set(this_id)
    try:
        reply = await _answer(scope, headers, receive)
    except Refused as refusal:
        reply = problem_reply(refusal)
    except asyncio.CancelledError:  # a shutdown has stopped waiting for it, and uvicorn would answer 500
        reply = problem_reply(unavailable())
    except ConnectionAbortedError:
        return
    reply.headers.append((b"x-request-id", this_id.encode()))
    await _send(reply, send)
    # Probes and floods would fill the log.
    routine = reply.status == 429 or (reply.status == 200 and scope["path"] in _PROBES)
    if logger.isEnabledFor(level := logging.DEBUG if routine else logging.INFO):
        _log(level, scope, reply.status, round((time.perf_counter() - started) * 1000, 1))


async def websocket(scope: Any, receive: Any, send: Any) -> None:
    runtime: Runtime = scope["state"]["runtime"]
    if scope["path"] not in ("/ws/v1", "/ws/v1/"):
        code, reason = POLICY_VIOLATION, "the socket is at /ws/v1"
    elif settings.RATE_LIMITS and runtime.per_address.spend(_network(scope)):
        code, reason = Close.FLOODING, "too many requests from this address"
    else:
        await DuelConsumer()(scope, receive, send)
        return
    await send({"type": "websocket.accept"})  # or the client would never see the code
    wire_of(scope).hang_up(code, reason)


async def _answer(scope: Any, headers: dict[bytes, bytes], receive: Any) -> Reply:
    runtime: Runtime = scope["state"]["runtime"]
    authorization = headers.get(b"authorization", b"").decode("latin-1")
    if settings.RATE_LIMITS:
        _spend_allowances(runtime, scope, authorization)
    body = await _read_body(headers, receive)
    if runtime.shortcut and scope["method"] == "POST" and (route := shortcut.ROUTE.fullmatch(scope["path"])):
        if not runtime.watchdog.database_up:
            raise unavailable()
        content_type = headers.get(b"content-type", b"").decode("latin-1")
        if played := await runtime.shortcut.answer(route[1], authorization, content_type, body):
            return json_reply(played)
    return await _lane_for(runtime, scope).run(bridge.answer, bridge.request_in(scope), body)


def _spend_allowances(runtime: Runtime, scope: Any, authorization: str) -> None:
    # The token's first, so that one flooding client does not use up what its neighbours share.
    if authorization and (wait_ms := runtime.per_token.spend(hash(authorization.rpartition(" ")[2]))):
        raise rates.rate_limited("requests_per_token", wait_ms)
    if wait_ms := runtime.per_address.spend(_network(scope)):
        raise rates.rate_limited("requests_per_address", wait_ms)


def _network(scope: Any) -> str:
    return rates.network_of(scope["client"][0] if scope["client"] else "")


async def _read_body(headers: dict[bytes, bytes], receive: Any) -> bytes:
    if int(headers.get(b"content-length", 0)) > LIMITS.body_bytes:
        raise body_too_large()
    body: bytes = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (event := await receive())["type"] == "http.request":
                body += bytes(event["body"])
                if len(body) > LIMITS.body_bytes:
                    raise body_too_large()
                if not event["more_body"]:
                    return body
    except TimeoutError:
        raise invalid("body", f"Did not arrive within {BODY_SECONDS} seconds.") from None
    raise ConnectionAbortedError


def _lane_for(runtime: Runtime, scope: Any) -> Lane:
    path = scope["path"]
    if scope["method"] != "GET" and _HASHES_A_PASSWORD.fullmatch(path):
        return runtime.password_lane
    if _MAY_BE_LARGE.fullmatch(path):
        return runtime.bulk_lane
    return runtime.api_lane if path.startswith("/api/") else runtime.page_lane


async def _send(reply: Reply, send: Any) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    if isinstance(reply.body, bytes):
        await send({"type": "http.response.body", "body": reply.body})
        return
    with reply.body as spool:
        while piece := spool.read(PIECE_BYTES):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
    await send({"type": "http.response.body", "body": b""})


def _log(level: int, scope: Any, status: int, ms: float) -> None:
    # The path as it was sent, still escaped, and never the query.
    path, client = (
        scope["raw_path"][:200].decode("ascii", "replace"),
        scope["client"][0] if scope["client"] else "",
    )
    fields = {"method": scope["method"], "path": path, "status": status, "ms": ms, "client": client}
    logger.log(level, "%s %s %s %s ms", scope["method"], path, status, ms, extra=fields)
