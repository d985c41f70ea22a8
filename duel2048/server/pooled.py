"""Django as an ASGI application, on bounded pools of threads.

Its own ASGI handler takes a new thread and a new database connection for each request, without limit.
The stock adapters from WSGI stop the thread for a turn of the loop at each piece of a request and of its reply.
"""

import asyncio
import contextvars
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any

from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.errors import unavailable
from duel2048.server import wsgi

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
        self._application = wsgi_application
        self._views = ThreadPoolExecutor(VIEW_THREADS, "views")
        # Files and health checks go on without the database.
        self._pages = ThreadPoolExecutor(PAGE_THREADS, "pages")
        # Slow requests can take only some of the threads.
        self._passwords, self._exports, self._large = asyncio.Semaphore(2), asyncio.Semaphore(1), asyncio.Semaphore(2)
        # More threads at once would only take turns at the interpreter, and the turns cost.
        self._others = asyncio.Semaphore(4)
        self._waiting = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = (await receive())["body"]
        with SpooledTemporaryFile(SPOOL_BYTES) as spool:
            job = partial(contextvars.copy_context().run, wsgi.respond, self._application, scope, body, spool)
            if scope["path"].startswith(("/api/", "/admin")):
                with WATCHDOG:
                    start = await self._run_view(scope, job)
            else:
                start = await asyncio.wrap_future(self._pages.submit(job))
            size = spool.tell()
            spool.seek(0)
            await send(start)
            for offset in range(0, size or 1, PIECE_BYTES):
                more = offset + PIECE_BYTES < size
                await send({"type": "http.response.body", "body": spool.read(PIECE_BYTES), "more_body": more})

    async def _run_view(self, scope: Any, job: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        if self._waiting >= MOST_WAITING:
            raise unavailable()
        self._waiting += 1
        try:
            async with self._turn_for(scope["method"], scope["path"]):
                return await asyncio.wrap_future(self._views.submit(job))
        finally:
            self._waiting -= 1

    def _turn_for(self, method: str, path: str) -> asyncio.Semaphore:
        if method != "GET" and _HASHES_A_PASSWORD.fullmatch(path):
            return self._passwords
        if _EXPORT.fullmatch(path):
            return self._exports
        return self._large if _MAY_BE_LARGE.fullmatch(path) else self._others
