"""Django as an ASGI application, on bounded pools of threads.

Its own ASGI handler takes a new thread and a new database connection for each request, without limit.
"""

import asyncio
import re
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings

from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.errors import busy

VIEW_THREADS = 8
PAGE_THREADS = 4
MOST_WAITING = 2000
SPOOL_BYTES = 1_048_576  # a reply goes to disk past this
PIECE_BYTES = 65_536

_HASHES_A_PASSWORD = re.compile(
    r"/api/v1/(auth/(login|register|password-reset/confirm)|me|me/password)/?|/admin/(login|password_change)/"
)
_EXPORT = re.compile(r"/api/v1/me/export/?")
_MAY_BE_LARGE = re.compile(r"/admin(/.*)?|/api/v1/games/[^/]+/replay/?")


class Pooled:
    """A reply is gathered first and sent afterwards, so no thread ever waits on a client."""

    def __init__(self, wsgi_application: Any) -> None:
        # With no bound on its queue, a thread whose request was given up still runs to its end.
        self._views = WSGIMiddleware(wsgi_application, workers=VIEW_THREADS, send_queue_size=0)
        # Files and health checks go on without the database.
        self._pages = WSGIMiddleware(wsgi_application, workers=PAGE_THREADS, send_queue_size=0)
        # Slow requests can take only some of the threads.
        self._passwords, self._exports, self._large = asyncio.Semaphore(2), asyncio.Semaphore(1), asyncio.Semaphore(2)
        # More threads at once would only take turns at the interpreter, and the turns cost.
        self._others = asyncio.Semaphore(4)
        self._waiting = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        scope, start = _for_django(scope, len((await receive())["body"])), {}

        async def gather(message: Any) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
            else:
                spool.write(message["body"])

        with SpooledTemporaryFile(SPOOL_BYTES) as spool:
            if scope["path"].startswith(("/api/", "/admin")):
                with WATCHDOG:
                    await self._run_view(scope, receive, gather)
            else:
                await self._pages(scope, receive, gather)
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

    async def _run_view(self, scope: Any, receive: Any, send: Any) -> None:
        if self._waiting >= MOST_WAITING:
            raise busy()
        self._waiting += 1
        try:
            async with self._semaphore_for(scope["method"], scope["path"]):
                await self._views(scope, receive, send)
        finally:
            self._waiting -= 1

    def _semaphore_for(self, method: str, path: str) -> asyncio.Semaphore:
        if method != "GET" and _HASHES_A_PASSWORD.fullmatch(path):
            return self._passwords
        if _EXPORT.fullmatch(path):
            return self._exports
        return self._large if _MAY_BE_LARGE.fullmatch(path) else self._others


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
