"""Carries a schedule out, and brings back what it broke, as a service manager would."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import redis

from tools.chaos import beat
from tools.chaos.schedule import Fault
from tools.chaos.switchboard import Switchboard
from tools.stack import Cluster, Process, Server, StackError, Worker, wait_for

VOLLEY = 4
MOST_PASSING = 12
REPLIES_PER_CUT = 10
STARTS = 50


class Wrecker:
    def __init__(self, cluster: Cluster, switchboard: Switchboard) -> None:
        self.struck: list[Fault] = []
        self.ailments: list[str] = []  # such as a part that exited with no fault aimed at it
        self._cluster, self._switchboard = cluster, switchboard
        self._parts = {part.name: part for part in (*cluster.processes, cluster.postgres, cluster.redis)}

    async def carry_out(self, schedule: Sequence[Fault], seconds: float, lull: Callable[[], Awaitable[None]]) -> None:
        """Awaits `lull` before each volley, and begins no fault after `seconds`. It leaves every part running."""
        latest: dict[str, asyncio.Task[None]] = {}
        pending = list(schedule)
        async with asyncio.TaskGroup() as faults:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    for number in range(len(schedule)):
                        if number % VOLLEY == 0:
                            await lull()
                        await asyncio.sleep(schedule[number].after)
                        fault = await _take_next(pending, latest)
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
        if fault.kind == "wipe":
            await asyncio.to_thread(self._wipe)
        elif fault.kind == "fill":
            await self._fill_disk(fault.seconds)
        elif fault.kind == "kill-beat":
            if not await asyncio.to_thread(beat.comes_back_from_a_kill, part):
                self.ailments.append(f"{part.name} did not start its beat again")
        else:
            await self._take_out(part, fault)

    async def _take_out(self, part: Process, fault: Fault) -> None:
        await asyncio.to_thread({"kill": part.kill, "freeze": part.freeze, "restart": part.stop}[fault.kind])
        # As a load balancer's health check would. The clients who are there already stay.
        ports = {part.port} if isinstance(part, Server) else set()
        self._switchboard.silent |= ports
        await asyncio.sleep(fault.seconds)
        await (asyncio.to_thread(part.thaw) if fault.kind == "freeze" else _start(part))
        self._switchboard.silent -= ports

    async def _fill_disk(self, seconds: float) -> None:
        """Postgres exits if it finds no room to recover in."""
        disk, postgres = self._cluster.services.disk, self._cluster.postgres
        assert disk
        for _ in range(round(10 * seconds)):  # again and again, as Postgres frees some
            await asyncio.gather(asyncio.to_thread(disk.fill), asyncio.sleep(0.1))
        await asyncio.to_thread(disk.make_room)
        await asyncio.to_thread(wait_for, lambda: not postgres.running or postgres.ready())
        if not postgres.running:
            await _start(postgres)

    def _wipe(self) -> None:
        with redis.Redis.from_url(self._cluster.redis.url, socket_timeout=30) as broker:
            broker.flushall()

    async def _revive_if_dead(self, part: Process) -> None:
        if not part.running:
            self.ailments.append(f"{part.name} exited by itself, with {part.returncode}: {part.tail(1)}")
            await _start(part)


async def _take_next(pending: list[Fault], latest: dict[str, asyncio.Task[None]]) -> Fault:
    """A part has one fault at a time. One that must wait for that lets the next few pass it."""
    while True:
        busy = {target: task for target, task in latest.items() if not task.done()}
        for place, fault in enumerate(pending[:MOST_PASSING]):
            if fault.target not in busy:
                return pending.pop(place)
        await asyncio.wait(busy.values(), return_when=asyncio.FIRST_COMPLETED)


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
