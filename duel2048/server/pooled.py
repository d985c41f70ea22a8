"""Django as an ASGI application, on bounded pools of threads.

Its own ASGI handler takes a new thread and a new database connection for each request, without limit.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from functools import partial
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings

from duel2048.api.resource import work_of
from duel2048.common import metrics
from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.limits import rates, shares
from duel2048.common.limits.load import LOAD, Work
from duel2048.common.limits.shares import Bill, Share
from duel2048.server import fullness
from duel2048.server.lanes import make_lanes
from duel2048.web import oidc

VIEW_THREADS = 12  # each keeps a connection. The lanes other than `move` and `play` cannot take them all
PAGE_THREADS = 4
SPOOL_BYTES = 1_048_576  # a reply goes to disk past this
PIECE_BYTES = 65_536

_WITH_THEIR_OWN_RATES = ("password", "export")
_ADMIN_LOGIN = "/admin/login/"
_ADMIN_PASSWORDS = (_ADMIN_LOGIN, "/admin/password_change/")


class Pooled:
    """A reply is gathered first and sent afterwards, so no thread ever waits on a client."""

    def __init__(self, wsgi_application: Any) -> None:
        def metered(environ: Any, start_response: Any) -> Iterable[bytes]:
            with shares.metered(), closing(wsgi_application(environ, start_response)) as reply:
                yield from reply

        self._lanes = make_lanes()
        LOAD.waits_of_moves["requests"] = self._lanes["move"].line.waited_seconds
        LOAD.waits_of_play["requests"] = self._lanes["play"].line.waited_seconds
        metrics.TURNED_AWAY.labels("start")  # at 0, so that an alert on its rate sees the first refusals
        # With no bound on its queue, a thread whose request was given up still runs to its end.
        self._views = WSGIMiddleware(metered, workers=VIEW_THREADS, send_queue_size=0)
        # Files and health checks go on without the database.
        self._pages = WSGIMiddleware(wsgi_application, workers=PAGE_THREADS, send_queue_size=0)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        request = await receive()
        scope, start = _for_django(scope, len(request["body"])), {}

        async def read_body() -> Any:
            return request

        async def gather(message: Any) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
            else:
                shares.charge_bytes(spool.write(message["body"]))

        with SpooledTemporaryFile(SPOOL_BYTES) as spool:
            if scope["path"].startswith(("/api/", "/admin", oidc.PATH)):
                with WATCHDOG:
                    await self._run_in_turn(scope, receive, partial(self._views, scope, read_body, gather), start)
            else:
                await self._pages(scope, read_body, gather)
            if not start:
                return
            size = spool.tell()
            spool.seek(0)
            await send(start)
            for offset in range(0, size or 1, PIECE_BYTES):
                more = offset + PIECE_BYTES < size
                await send({"type": "http.response.body", "body": spool.read(PIECE_BYTES), "more_body": more})

    async def finish(self) -> None:
        """Wait for the threads whose requests were given up. They need the loop, and the exit waits for them."""
        for pool in (self._views, self._pages):
            await asyncio.to_thread(pool.executor.shutdown)

    async def _run_in_turn(
        self, scope: Any, receive: Any, run_view: Callable[[], Awaitable[None]], reply: dict[str, Any]
    ) -> None:
        """Run the view in its turn, unless the server is too full for it, or its client is past its share or gone."""
        secret = rates.secret_in(scope)
        work, address = _work_of(scope["method"], scope["path"], secret), rates.network_in(scope)
        caller = hash(secret) if secret else address
        # Each class is counted apart, so browsing never uses up what play needs.
        share = Share((caller, work), (address, work))
        charged = settings.RATE_LIMITS and work not in _WITH_THEIR_OWN_RATES

        def admit() -> None:
            LOAD.admit(work)
            if charged:
                share.require()

        admit()
        hashes = work == "admin" and scope["method"] == "POST" and scope["path"] in _ADMIN_PASSWORDS
        lane = self._lanes["password" if hashes else work]
        # A move, a `ready` or a withdrawal is meant whether or not its sender waits for the reply.
        gone = None if work in ("move", "play") and scope["method"] != "GET" else asyncio.ensure_future(receive())
        shares.BILL.set(bill := Bill())
        try:
            async with lane.turn(caller, address):
                if gone and gone.done():
                    metrics.DROPPED.inc()
                    return
                admit()
                await run_view()
                by_moderator = work == "admin" and (
                    hashes or (reply["status"] == 200 and scope["path"] != _ADMIN_LOGIN)
                )
                if charged and not by_moderator:
                    share.pay(bill)
        finally:
            if gone:
                gone.cancel()


def _work_of(method: str, path: str, secret: str) -> Work:
    if path.startswith("/admin"):
        return "admin"
    if path.startswith(oidc.PATH):  # it waits for the provider, as a login waits for a hash
        return "password"
    work = work_of(method, path)
    # A client with no socket learns of its duel by asking the queue again.
    return "play" if work == "start" and fullness.is_awaited(secret) else work


def _for_django(scope: Any, body_bytes: int) -> Any:
    # A name with an underscore could pass for one with a hyphen, and Django reads no body without its length.
    headers = [
        (name, _without_charset(value) if name == b"content-type" else value)
        for name, value in scope["headers"]
        if b"_" not in name and name != b"content-length"
    ]
    return scope | {
        "headers": [*headers, (b"content-length", b"%d" % body_bytes)],
        "query_string": quote_from_bytes(scope["query_string"], punctuation).encode(),
        # An https address means that a proxy is in front. Unless one is trusted to say otherwise, it spoke https.
        "scheme": "https" if settings.HTTPS and not settings.TRUSTED_PROXIES else scope.get("scheme", "http"),
    }


def _without_charset(content_type: bytes) -> bytes:
    """All is UTF-8 here. Django would decode the query and the parameters with any codec that a client names."""
    media_type, *parameters = content_type.split(b";")
    return b";".join([media_type, *(each for each in parameters if each.strip().lower().startswith(b"boundary="))])
