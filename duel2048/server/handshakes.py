"""WebSocket handshakes, a few in each turn of the loop. A thousand in one would hold up moves and the first `hello`."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import cache

IN_A_TURN = 8


def wait_in_line(handshake: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    line = _line_of(loop)
    if not line:
        loop.call_soon(_begin_some, loop)
    line.append(handshake)


@cache
def _line_of(loop: asyncio.AbstractEventLoop) -> deque[Callable[[], None]]:
    return deque()


def _begin_some(loop: asyncio.AbstractEventLoop) -> None:
    line = _line_of(loop)
    for _ in range(min(IN_A_TURN, len(line))):
        loop.call_soon(line.popleft())  # each apart, so that one that fails stops no other
    if line:
        loop.call_soon(_begin_some, loop)
