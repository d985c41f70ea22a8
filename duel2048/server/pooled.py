"""Django as an ASGI application, on bounded pools of threads.

Its own ASGI handler takes a new thread and a new database connection for each request, without limit.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

from django.conf import settings

from duel2048.api.resource import work_of
from duel2048.common import metrics
from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.limits import rates, shares
from duel2048.common.limits.load import LOAD, Work
from duel2048.common.limits.shares import Bill, Share
from duel2048.server import fullness
from duel2048.server.lanes import make_lanes
from duel2048.server.wsgi import Reply
from duel2048.web import oidc

VIEW_THREADS = 12  # each keeps a connection. The lanes other than `play` cannot take them all
PAGE_THREADS = 4

_ADMIN_LOGIN = "/admin/login/"
_ADMIN_PASSWORDS = (_ADMIN_LOGIN, "/admin/password_change/")


class Pooled:
    def __init__(self, wsgi_application: Any) -> None:
        self._application = wsgi_application
        self._lanes = make_lanes()
        LOAD.waits["requests"] = self._lanes["play"].line.waited_seconds
        self._views = ThreadPoolExecutor(VIEW_THREADS, thread_name_prefix="views")
        # Files and health checks go on without the database.
        self._pages = ThreadPoolExecutor(PAGE_THREADS, thread_name_prefix="pages")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = (await receive())["body"]
        if scope["path"].startswith(("/api/", "/admin", oidc.PATH)):
            with WATCHDOG:
                reply = await self._take_turn(scope, body, receive)
        else:
            reply = await self._run(self._pages, scope, body)
        if reply:
            await reply.send(send)

    async def finish(self) -> None:
        """Wait for the threads whose requests were given up. They need the loop, and the exit waits for them."""
        for pool in (self._views, self._pages):
            await asyncio.to_thread(pool.shutdown)

    async def _take_turn(self, scope: Any, body: bytes, receive: Any) -> Reply | None:
        """Run the view in its turn, unless the server is too full for it, or its client is past its share or gone."""
        secret = dict(scope["headers"]).get(b"authorization", b"").rpartition(b" ")[2].decode("latin-1")
        work, address = _work_of(scope["method"], scope["path"], secret), rates.network_in(scope)
        caller = hash(secret) if secret else address
        # Each class is counted apart, so browsing never uses up what play needs.
        share = Share((caller, work), (address, work))
        charged = settings.RATE_LIMITS and work not in ("password", "export")  # these have rates of their own

        def admit() -> None:
            LOAD.admit(work)
            if charged:
                share.require()

        admit()
        hashes = work == "admin" and scope["method"] == "POST" and scope["path"] in _ADMIN_PASSWORDS
        lane = self._lanes["password" if hashes else work]
        # A move, a `ready` or a withdrawal is meant whether or not its sender waits for the reply.
        gone = None if work == "play" and scope["method"] != "GET" else asyncio.ensure_future(receive())
        shares.BILL.set(bill := Bill())
        try:
            async with lane.turn(address if lane.by_address else caller):
                if gone and gone.done():
                    metrics.DROPPED.inc()
                    return None
                admit()
                reply = await self._run(self._views, scope, body)
                by_moderator = work == "admin" and (hashes or (reply.status == 200 and scope["path"] != _ADMIN_LOGIN))
                if charged and not by_moderator:
                    shares.charge_bytes(reply.size)
                    share.pay(bill)
                return reply
        finally:
            if gone:
                gone.cancel()

    async def _run(self, pool: ThreadPoolExecutor, scope: Any, body: bytes) -> Reply:
        def answer() -> Reply:
            with shares.metered():
                return Reply(self._application, scope, body)

        return await asyncio.get_running_loop().run_in_executor(pool, copy_context().run, answer)


def _work_of(method: str, path: str, secret: str) -> Work:
    if path.startswith("/admin"):
        return "admin"
    if path.startswith(oidc.PATH):  # it waits for the provider, as a login waits for a hash
        return "password"
    work = work_of(method, path)
    # A client with no socket learns of its duel by asking the queue again.
    return "play" if work == "start" and fullness.is_awaited(secret) else work
