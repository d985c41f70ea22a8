"""A server's endless tasks. One that dies is logged and started again, and `/readyz` says so."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import NoReturn

RESTART_SECONDS = 1.0
REPORTED_SECONDS = 10.0  # longer than the restart, so that a task that keeps dying is always reported

logger = logging.getLogger(__name__)
_died_at: dict[str, float] = {}


async def keep_running(name: str, job: Callable[[], Awaitable[NoReturn]]) -> NoReturn:
    while True:
        try:
            await job()
        except Exception:
            logger.exception("The %s task died, and will start again.", name)
        _died_at[name] = time.monotonic()
        await asyncio.sleep(RESTART_SECONDS)


def failing() -> list[str]:
    """The tasks that have died lately."""
    return [name for name, at in _died_at.copy().items() if time.monotonic() - at < REPORTED_SECONDS]
