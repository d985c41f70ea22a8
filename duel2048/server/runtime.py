"""The long-lived parts of one server process. They start at the lifespan, or on first use where there is none."""

import asyncio
import contextlib
import gc
import math
import sys
from collections.abc import Awaitable, Callable
from functools import cache, partial
from typing import NoReturn

from django.conf import settings
from django.urls import get_resolver

from accounts import mail
from duel2048.arenas import frames as arenas
from duel2048.common.background import keep_running
from duel2048.common.database import frozen, sessions, threads
from duel2048.common.database.watchdog import WATCHDOG
from duel2048.common.events import publishing
from duel2048.common.events.layer import Layer, Relay
from duel2048.common.limits.load import LOAD
from duel2048.gateway.gateway import Gateway
from duel2048.gateway.reconciler import Reconciler
from duel2048.play import moves
from duel2048.server import embedded, fullness


class Runtime:
    def __init__(self) -> None:
        self.gateway = Gateway()
        hub, reconciler, layer = self.gateway.hub, Reconciler(self.gateway), None if settings.EMBEDDED else Layer()
        self._layer, self._relay = layer, Relay(hub.deliver, layer)
        threads.server_loop = asyncio.get_running_loop()
        publishing.route_to(self._relay.publish_from_thread)
        moves.fast_path = moves.FastPath(self._relay.publish)
        LOAD.full_at_ms = settings.FULL_AT_MS or math.inf
        LOAD.waits_of_moves["writer"] = moves.fast_path.waited_seconds
        LOAD.waits_of_moves["threads"] = threads.FOR_MOVES.line.waited_seconds
        LOAD.waits_of_play["threads"] = threads.FOR_PLAYERS.line.waited_seconds
        jobs: dict[str, Callable[[], Awaitable[NoReturn]]] = {
            "mail": mail.keep_sending,
            "sampler": LOAD.keep_sampling,
            "fullness": fullness.keep_agreeing,
            "lease": self.gateway.keep_lease,
            "reconciler": reconciler.run,
            "access": reconciler.recheck_access,
            "arenas": partial(arenas.keep_telling, self.gateway),
            "spectators": hub.tell_spectators,
            "feed": hub.tell_backlog,
        }
        if layer is None:
            jobs |= {
                "sweeper": embedded.keep_sweeping,
                "house": embedded.keep_playing_house,
                "chores": embedded.keep_doing_chores,
                "analysis": embedded.keep_analysing,
            }
        else:
            sessions.name_from_now_on()
            jobs |= {
                "watchdog": WATCHDOG.watch,
                "frozen": frozen.keep_ending,
                "relay": self._relay.run,
                "listener": partial(layer.listen, hub.interests, hub.deliver),
            }
        self._tasks = [asyncio.create_task(keep_running(name, job)) for name, job in jobs.items()]

    async def stop(self) -> None:
        if moves.fast_path:
            await moves.fast_path.close()
        await self._relay.flush()
        publishing.route_to(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks, timeout=1)
        if self._layer:
            await self._layer.leave()
        with contextlib.suppress(TimeoutError):  # the watchdog has stopped
            await asyncio.wait_for(self.gateway.retire(), 3)


@cache
def current() -> Runtime:
    """Call it on the event loop, of which a server process has one."""
    get_resolver().url_patterns  # noqa: B018 - imports every view, so that they are frozen too
    # What is loaded by now lives for good, so collections need not walk it.
    gc.collect()
    gc.freeze()
    # A batch of moves starts no collection, and one of the young objects stops the loop for a few milliseconds only.
    gc.set_threshold(5000, 5, 40)
    # The loop waits this long for the interpreter each time a thread has it. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    return Runtime()
