"""The embedded default has no worker, so the server runs the schedule itself."""

import asyncio
import contextlib
from collections.abc import Callable
from datetime import datetime
from typing import NoReturn

from duel2048 import schedule
from duel2048.common import clock
from duel2048.common.database.threads import Lane, Watchdog
from duel2048.common.errors import Refused


async def keep_sweeping(watchdog: Watchdog) -> NoReturn:
    """Sweeps each second, and sooner if a duel falls due before then."""
    lane = Lane("sweep", 1, watchdog)
    deadlines: list[datetime] = []
    while True:
        deadlines.clear()
        await _run(lane, schedule.sweep, deadlines.append)
        waits = [(due_at - clock.now()).total_seconds() for due_at in deadlines]
        await asyncio.sleep(max(0.01, min([schedule.SWEEP_SECONDS, *waits])))


async def keep_doing_chores(watchdog: Watchdog) -> NoReturn:
    lane = Lane("chores", 1, watchdog)
    while True:
        await asyncio.sleep(schedule.CHORES_SECONDS)
        await _run(lane, schedule.do_chores)


async def _run(lane: Lane, job: Callable[..., object], *args: object) -> None:
    with contextlib.suppress(Refused):
        await lane.run(schedule.attempt, job, *args)
