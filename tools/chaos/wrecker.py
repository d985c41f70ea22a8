"""Carries a schedule out, and brings back what it broke, as a service manager would."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import redis

from tools.chaos.schedule import Fault
from tools.chaos.switchboard import Switchboard
from tools.stack import Cluster, Process, Server, StackError, Worker, wait_for

VOLLEY = 4
REPLIES_PER_CUT = 10
STARTS = 50


class Wrecker:
    def __init__(self, cluster: Cluster, switchboard: Switchboard) -> None:
        self.struck: list[Fault] = []
        self.deaths: list[str] = []  # parts that exited with no fault aimed at them
        self._cluster, self._switchboard = cluster, switchboard
        self._parts = {part.name: part for part in (*cluster.processes, cluster.postgres, cluster.redis)}

    async def carry_out(self, schedule: Sequence[Fault], seconds: float, lull: Callable[[], Awaitable[None]]) -> None:
        """Awaits `lull` before each volley, and begins no fault after `seconds`. It leaves every part running."""
        latest: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as faults:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    for number, fault in enumerate(schedule):
                        if number % VOLLEY == 0:
                            await lull()
                        await asyncio.sleep(fault.after)
                        if earlier := latest.get(fault.target):
                            await asyncio.wait([earlier])  # a part has one fault at a time
                        latest[fault.target] = faults.create_task(self._strike(fault))
        for part in self._parts.values():
            await self._revive_if_dead(part)

    async def _strike(self, fault: Fault) -> None:
        if fault.kind in ("cut", "strand"):
            self.struck.append(fault)
            self._switchboard.cut_next(fault.target, REPLIES_PER_CUT, strand=fault.kind == "strand")
            return
        part = self._parts[fault.target]
        await self._revive_if_dead(part)
        self.struck.append(fault)
        harm = {"kill": part.kill, "freeze": part.freeze, "restart": part.stop, "wipe": self._wipe}[fault.kind]
        await asyncio.to_thread(harm)
        # As a load balancer's health check would. The clients who are there already stay.
        ports = {part.port} if isinstance(part, Server) else set()
        self._switchboard.silent |= ports
        await asyncio.sleep(fault.seconds)
        if fault.kind == "freeze":
            await asyncio.to_thread(part.thaw)
        elif fault.kind != "wipe":
            await _start(part)
        self._switchboard.silent -= ports

    def _wipe(self) -> None:
        with redis.Redis.from_url(self._cluster.redis.url, socket_timeout=30) as broker:
            broker.flushall()

    async def _revive_if_dead(self, part: Process) -> None:
        if not part.running:
            self.deaths.append(f"{part.name} exited by itself, with {part.returncode}: {part.tail(1)}")
            await _start(part)


async def _start(part: Process) -> None:
    """A server or worker that finds Postgres down as it starts exits, so it may take several tries."""
    for _ in range(STARTS):
        with suppress(StackError):
            await asyncio.to_thread(part.start)
            await asyncio.to_thread(wait_until_working, part)
        if part.running:
            return
        await asyncio.sleep(0.5)
    raise StackError(f"{part.name} would not start again. Its log ends:\n{part.tail()}")


def wait_until_working(part: Process) -> None:
    if isinstance(part, Worker):
        wait_for(lambda: not part.running or "worker is running" in part.output(), f"{part.name} to start", 120)
