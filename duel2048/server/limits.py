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

from duel2048.common import clock
from duel2048.common.errors import Refused, invalid, unavailable
from duel2048.common.limits import LIMITS, RATES, rates
from duel2048.common.limits.allowance import Allowances
from duel2048.common.limits.lateness import ARRIVED_AT
from duel2048.common.parsing import body_too_large
from duel2048.gateway.closing import Close
from duel2048.gateway.routing import turn_away
from duel2048.ops.logs import REQUEST_ID
from duel2048.ops.routes import PROBES
from duel2048.server import runtime
from duel2048.server.http_protocol import problem_reply

_LOOPBACK = ["127.0.0.0/8", "::1/128", "::ffff:127.0.0.0/104"]
_FORWARDED_FOR = b"x-forwarded-for"
_SOUND_ID = re.compile(rb"[\w-]{1,64}")

logger = logging.getLogger("duel2048.requests")
_per_address, _per_token = Allowances(RATES.requests_per_address), Allowances(RATES.requests_per_token)


class Limits:
    """ASGI middleware. The application is given the whole body at once, and may raise `Refused`."""

    def __init__(self, application: Any) -> None:
        self._application = application
        trusted = settings.TRUSTED_PROXIES or _LOOPBACK
        self._proxies = list(map(ipaddress.ip_network, trusted))
        self._behind_proxy = ProxyHeadersMiddleware(self._serve, trusted)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers, scope = dict(scope["headers"]), scope | {"gateway": runtime.current().gateway}
        given = headers.get(b"x-request-id", b"")
        believed = _SOUND_ID.fullmatch(given) and self._is_from_proxy(scope)
        REQUEST_ID.set(given.decode() if believed else secrets.token_hex(8))
        if _FORWARDED_FOR in headers and not settings.TRUSTED_PROXIES:
            # Nothing says how many proxies there are, so only what the nearest one added is believed.
            others = [header for header in scope["headers"] if header[0] != _FORWARDED_FOR]
            scope["headers"] = [*others, (_FORWARDED_FOR, headers[_FORWARDED_FOR].rpartition(b",")[2])]
        await self._behind_proxy(scope, receive, send)

    def _is_from_proxy(self, scope: Any) -> bool:
        peer = scope.get("client") and ipaddress.ip_address(scope["client"][0])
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
        turned_away = False

        async def send_with_id(message: dict[str, Any]) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"].append((b"x-request-id", str(REQUEST_ID.get()).encode()))
            await send(message)

        async def receive_whole() -> Any:
            """The body, and after that the client's leaving."""
            return unread.pop() if unread else await receive()

        try:
            _spend_allowances(scope)
            if (body := await _read_body(headers, receive)) is None:
                return
            ARRIVED_AT.set(clock.now())
            unread = [{"type": "http.request", "body": body}]
            await self._application(scope, receive_whole, send_with_id)
        except (Refused, asyncio.CancelledError) as error:  # a shutdown has stopped waiting, and would answer 500
            turned_away = isinstance(error, Refused) and error.extras.get("cause") == "busy"
            if not status:
                code, fields, problem = problem_reply(error if isinstance(error, Refused) else unavailable())
                await send_with_id({"type": "http.response.start", "status": code, "headers": fields})
                await send({"type": "http.response.body", "body": problem})
        # Probes and floods would fill the log. With no status, the client has gone.
        trivial = turned_away or status in (0, 429) or (status == 200 and scope["path"] in PROBES)
        _log(
            logging.DEBUG if trivial else logging.INFO, scope, status, round((time.perf_counter() - started) * 1000, 1)
        )


def _spend_allowances(scope: Any) -> None:
    if not settings.RATE_LIMITS:
        return
    # The token's first, so that one flooding client does not use up what its neighbours share.
    if (secret := rates.secret_in(scope)) and (wait_ms := _per_token.spend(hash(secret))):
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


def _log(level: int, scope: Any, status: int, ms: float) -> None:
    if logger.isEnabledFor(level):
        # The path as it was sent, still escaped, and never the query.
        path, client = scope["raw_path"][:200].decode("ascii", "replace"), (scope.get("client") or [""])[0]
        fields = {"method": scope["method"], "path": path, "status": status, "ms": ms, "client": client}
        logger.log(level, "%s %s %s %s ms", scope["method"], path, status, ms, extra=fields)
