"""What stands in front of Django and the consumer: limits that must cost little, and each request's log line."""

import asyncio
import ipaddress
import logging
import re
import secrets
import time
from typing import Any

from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from duel2048.common import request_id
from duel2048.common.errors import Refused, invalid, unavailable
from duel2048.common.limits import LIMITS, RATES, rates
from duel2048.common.limits.allowance import Allowances
from duel2048.common.parsing import body_too_large
from duel2048.gateway.closing import Close
from duel2048.gateway.routing import turn_away
from duel2048.ops.routes import PROBES
from duel2048.server import runtime
from duel2048.server.http_protocol import problem_reply

_REQUEST_ID = re.compile(rb"[\w-]{1,64}")

logger = logging.getLogger("duel2048.requests")
_per_address, _per_token = Allowances(RATES.requests_per_address), Allowances(RATES.requests_per_token)


class Limits:
    """ASGI middleware. The application is given the whole body at once, and may raise `Refused`."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._proxies = list(map(ipaddress.ip_network, settings.TRUSTED_PROXIES))
        self._behind_proxy = ProxyHeadersMiddleware(self._serve, settings.TRUSTED_PROXIES)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        given = dict(scope["headers"]).get(b"x-request-id", b"") if self._is_from_proxy(scope) else b""
        request_id.current.set(given.decode() if _REQUEST_ID.fullmatch(given) else secrets.token_hex(8))
        await self._behind_proxy(scope | {"gateway": runtime.current().gateway}, receive, send)

    def _is_from_proxy(self, scope: Any) -> bool:
        peer = self._proxies and scope.get("client") and ipaddress.ip_address(scope["client"][0])
        return bool(peer) and any(peer in network for network in self._proxies)

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            await self._serve_request(scope, receive, send)
        elif settings.RATE_LIMITS and _per_address.spend(rates.network_in(scope)):
            await turn_away(receive, send, Close.FLOODING, "too many requests from this address")
        else:
            await self._application(scope, receive, send)

    async def _serve_request(self, scope: Any, receive: Any, send: Any) -> None:
        started, status, headers = time.perf_counter(), 0, dict(scope["headers"])

        async def send_with_id(message: dict[str, Any]) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"].append((b"x-request-id", str(request_id.current.get()).encode()))
            await send(message)

        async def receive_whole() -> dict[str, Any]:
            return {"type": "http.request", "body": body}

        try:
            _spend_allowances(scope, headers.get(b"authorization", b""))
            if (body := await _read_body(headers, receive)) is None:
                return
            await self._application(scope, receive_whole, send_with_id)
        except (Refused, asyncio.CancelledError) as error:  # a shutdown has stopped waiting, and would answer 500
            if not status:
                code, fields, problem = problem_reply(error if isinstance(error, Refused) else unavailable())
                await send_with_id({"type": "http.response.start", "status": code, "headers": fields})
                await send({"type": "http.response.body", "body": problem})
        _log(scope, status, round((time.perf_counter() - started) * 1000, 1))


def _spend_allowances(scope: Any, authorization: bytes) -> None:
    if not settings.RATE_LIMITS:
        return
    # The token's first, so that one flooding client does not use up what its neighbours share.
    if authorization and (wait_ms := _per_token.spend(hash(authorization.rpartition(b" ")[2]))):
        raise rates.rate_limited("requests_per_token", wait_ms)
    if wait_ms := _per_address.spend(rates.network_in(scope)):
        raise rates.rate_limited("requests_per_address", wait_ms)


async def _read_body(headers: dict[bytes, bytes], receive: Any) -> bytes | None:
    """None if the client has gone."""
    if int(headers.get(b"content-length", 0)) > LIMITS.body_bytes:
        raise body_too_large()
    body: bytes = b""
    try:
        async with asyncio.timeout(LIMITS.body_seconds):
            while (message := await receive())["type"] == "http.request":
                body += bytes(message.get("body", b""))
                if len(body) > LIMITS.body_bytes:
                    raise body_too_large()
                if not message.get("more_body"):
                    return body
    except TimeoutError:
        raise invalid("body", f"Did not arrive within {LIMITS.body_seconds} seconds.") from None
    return None


def _log(scope: Any, status: int, ms: float) -> None:
    # Probes and floods would fill the log.
    level = logging.DEBUG if status == 429 or (status == 200 and scope["path"] in PROBES) else logging.INFO
    if logger.isEnabledFor(level):
        # The path as it was sent, still escaped, and never the query.
        path, client = scope["raw_path"][:200].decode("ascii", "replace"), (scope.get("client") or [""])[0]
        fields = {"method": scope["method"], "path": path, "status": status, "ms": ms, "client": client}
        logger.log(level, "%s %s %s %s ms", scope["method"], path, status, ms, extra=fields)
