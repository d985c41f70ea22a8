"""Publishing events from code that runs in a transaction."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

from django.conf import settings
from django.db import transaction

from duel2048.common.events.kinds import Event
from duel2048.common.events.layer import Layer

Sink: TypeAlias = Callable[[Sequence[Event]], object]


def publish(*events: Event) -> None:
    """Send events once the transaction commits, and never if it rolls back."""
    if events:
        transaction.on_commit(lambda: _sink(events), robust=True)


def route_to(sink: Sink | None) -> None:
    """A server takes its process's events, to batch them. `sink` is called from any thread."""
    global _sink
    _sink = sink or _send_at_once


def _send_at_once(events: Sequence[Event]) -> None:
    # On the embedded default, the server finds a command's changes when it next reconciles.
    if not settings.EMBEDDED:
        loop, layer = _sender()
        asyncio.run_coroutine_threadsafe(layer.send(events), loop).result()


@cache
def _sender() -> tuple[asyncio.AbstractEventLoop, Layer]:
    """One lasting loop: the layer connects once per loop, so `async_to_sync` would connect for each event."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="publisher", daemon=True).start()
    return loop, Layer()


_sink: Sink = _send_at_once
