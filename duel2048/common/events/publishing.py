"""Publishing events from code that runs in a transaction."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias
from uuid import UUID

from django.conf import settings
from django.db import transaction

from duel2048.common.events import topics
from duel2048.common.events.event import Event, Pushed, encode
from duel2048.common.events.layer import Layer

Sink: TypeAlias = Callable[[Sequence[Event]], object]


def publish(topic: str, frame: Pushed, *, skip: tuple[str, ...] = ()) -> None:
    """Send a frame to a topic's sockets, but for those of the accounts in `skip`."""
    publish_events([Event(topic, encode(frame), skip=skip)])


def recheck_sockets(user_id: UUID) -> None:
    """The account has lost a token or a socket's place, or is banned or deleted."""
    publish_events([Event(topics.ACCESS, topics.account(user_id))])


def publish_events(events: Sequence[Event]) -> None:
    """They go once the transaction commits, and never if it rolls back."""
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
