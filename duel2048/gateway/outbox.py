"""What a socket has yet to be sent. Only its own task awaits `send`, so a slow reader holds up nobody."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from duel2048.common import links
from duel2048.common.limits import LIMITS
from duel2048.gateway.closing import Close

Send: TypeAlias = Callable[[dict[str, Any]], Awaitable[None]]


class Outbox:
    def __init__(self) -> None:
        self.closing: tuple[Close, str] | None = None
        self._frames: deque[str] = deque()
        self._size = 0
        self._idle: asyncio.Future[None] | None = None  # what the sender waits on; an Event costs more

    def put(self, frame: str) -> None:
        if self.closing:
            return
        self._frames.append(frame)
        self._size += len(frame)
        if self._idle:
            self._wake()
        if self._size > LIMITS.unread_bytes_per_socket:
            self._frames.clear()
            self.close(Close.NOT_READING, "not reading")

    def close(self, code: Close, reason: str = "") -> None:
        """After the frames that are in it. The first code stands."""
        self.closing = self.closing or (code, reason)
        self._wake()

    async def empty_into(self, send: Send, origin: str) -> None:
        """Until it is closed, or the client is gone. Servers differ on what `send` raises then."""
        loop = asyncio.get_running_loop()
        with contextlib.suppress(Exception):
            while self._frames or not self.closing:
                if self._frames:
                    frame = self._frames.popleft()
                    self._size -= len(frame)
                    await send({"type": "websocket.send", "text": links.complete_frame(frame, origin)})
                else:
                    self._idle = loop.create_future()
                    await self._idle
            await send_close(send, *self.closing)

    def _wake(self) -> None:
        idle, self._idle = self._idle, None
        if idle and not idle.done():
            idle.set_result(None)


async def send_close(send: Send, code: Close, reason: str) -> None:
    try:
        await send({"type": "websocket.close", "code": code.value, "reason": reason})
    except Exception:  # daphne sends no code from 1001 to 2999
        await send({"type": "websocket.close"})
