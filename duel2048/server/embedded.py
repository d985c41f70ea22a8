"""The embedded default has no worker, so the server runs the schedule itself."""

import asyncio
import contextlib
from collections.abc import Callable
from datetime import datetime
from typing import NoReturn

from duel2048 import schedule
from duel2048.common import clock
from duel2048.common.database.threads import Threads
from duel2048.common.errors import Refused

_THREADS = Threads("schedule", 4)


async def keep_sweeping() -> NoReturn:
    """Sweeps each second, and sooner if a duel falls due before then."""
    deadlines: list[datetime] = []
    while True:
        deadlines.clear()
        await _run(schedule.sweep, deadlines.append)
        waits = [(due_at - clock.now()).total_seconds() for due_at in deadlines]
        await asyncio.sleep(max(0.01, min([schedule.SWEEP_SECONDS, *waits])))


async def keep_playing_house() -> NoReturn:
    while True:
        await asyncio.gather(asyncio.sleep(schedule.HOUSE_SECONDS), _run(_play_house))


def _play_house() -> None:
    if schedule.house_is_playing():
        schedule.play_house()


async def keep_analysing() -> NoReturn:
    while True:
        await asyncio.sleep(schedule.ANALYSIS_SECONDS)
        await _run(schedule.analyse_games)


async def keep_doing_chores() -> NoReturn:
    while True:
        await asyncio.sleep(schedule.CHORES_SECONDS)
        await _run(schedule.do_chores)


async def _run(job: Callable[..., object], *args: object) -> None:
    with contextlib.suppress(Refused):
        await _THREADS.run(schedule.attempt, job, *args)
