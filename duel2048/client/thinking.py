"""Running a strategy on a thread, so that the socket stays alive however long it thinks."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from duel2048.client.board import Board
from duel2048.client.strategies import Strategy, ask
from duel2048.engine.board import Direction


def think(strategy: Strategy, board: Board, when_done: Callable[[], None]) -> Future[Direction]:
    """The answer may be abandoned. A pool's thread would then hold up the program's exit, which a daemon does not."""
    loop, thought = asyncio.get_running_loop(), Future[Direction]()

    def work() -> None:
        try:
            thought.set_result(ask(strategy, board))
        except BaseException as error:
            thought.set_exception(error)
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(when_done)

    threading.Thread(target=contextvars.copy_context().run, args=[work], daemon=True).start()
    return thought
