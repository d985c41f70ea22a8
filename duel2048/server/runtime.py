"""The long-lived parts of one server process, started and stopped with it."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, closing
from typing import Any

from django.conf import settings
from django.urls import get_resolver

from duel2048.api.shortcut import InputShortcut
from duel2048.common.database.threads import Lane, Watchdog
from duel2048.common.events import publishing
from duel2048.common.events.layer import Layer
from duel2048.common.events.relay import Relay
from duel2048.common.limits import RATES
from duel2048.common.limits.allowance import Allowances
from duel2048.gateway.direct_census import DirectCensus
from duel2048.gateway.gateway import Gateway
from duel2048.gateway.hub import Hub
from duel2048.gateway.reconciler import Reconciler
from duel2048.play.fast import FastPath
from duel2048.server import bridge, embedded
from duel2048.server.back_office import BackOffice


class Runtime:
    def __init__(self) -> None:
        self.django = bridge.handler()  # made now, so that the back office is forked with it
        self.hub = Hub()
        self.layer = None if settings.EMBEDDED else Layer()
        self.relay = Relay(self.hub.deliver, self.layer)

        self.watchdog = Watchdog()
        self.office = BackOffice(self.watchdog, self.relay.publish_from_thread)
        self.api_lane = self.office.lane("api", 4)
        self.password_lane = self.office.lane("passwords", 2)  # these wait on Argon2
        self.bulk_lane = self.office.lane("bulk", 2)  # the admin, exports and replays
        self.socket_lane = self.office.lane("sockets", 3)
        self.reconcile_lane = self.office.lane("reconcile", 1)
        self.page_lane = Lane("pages", 4, Watchdog())  # files and health checks go on without the database
        self.per_address = Allowances(RATES.requests_per_address)
        self.per_token = Allowances(RATES.requests_per_token)

        self.fast = None if settings.EMBEDDED else FastPath(self.relay.publish)
        self.shortcut = InputShortcut(self.fast) if self.fast else None
        self.census = None if settings.EMBEDDED else DirectCensus()
        on_company = self.layer.expect_listeners if self.layer else None
        self.gateway = Gateway(self.hub, self.fast, self.socket_lane, on_company)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        publishing.route_to(self.relay.publish_from_thread)
        await self.gateway.renew_lease()
        tasks = [asyncio.create_task(job) for job in self._background_jobs()]
        try:
            yield
        finally:
            if self.shortcut and self.fast:
                await self.shortcut.close()
                await self.fast.close()
            await self.gateway.retire()
            await self.relay.drain()
            publishing.route_to(None)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)
            if self.census:
                await self.census.close()

    def _background_jobs(self) -> list[Coroutine[Any, Any, object]]:
        jobs: list[Coroutine[Any, Any, object]] = [
            self.gateway.keep_lease(),
            Reconciler(self.hub, self.reconcile_lane, self.census).run(),
        ]
        if self.layer:
            return [*jobs, self.layer.listen(self.hub.deliver), self.watchdog.watch()]
        return [*jobs, embedded.keep_sweeping(self.watchdog), embedded.keep_doing_chores(self.watchdog)]


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    runtime = Runtime()
    scope["state"].update(runtime=runtime, gateway=runtime.gateway)
    _load_and_freeze()
    # SQLite takes one writer at a time anyway, and only on Linux is a fork safe.
    if not settings.EMBEDDED and sys.platform == "linux":
        runtime.office.open()
    # The loop waits this long for the interpreter each time a thread has it. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    with closing(runtime.office):
        async with runtime.running():
            await send({"type": "lifespan.startup.complete"})
            await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _load_and_freeze() -> None:
    get_resolver().url_patterns  # noqa: B018 - imports every view, so that they are frozen too
    # What is loaded by now lives for good, so collections need not walk it.
    gc.collect()
    gc.freeze()
    # A batch of moves starts no collection, and one of the young objects stops the loop for a few milliseconds only.
    gc.set_threshold(5000, 5, 40)
