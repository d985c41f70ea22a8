"""The stack under test, with the progress display, the CPU meter and the profiler around each timed part."""

import asyncio
import contextlib
import gc
import re
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import psutil
from rich.console import Console
from rich.progress import Progress

from tools.bench.http import Http
from tools.bench.report import BenchError, Report
from tools.stack import Cluster, Deployment

_T = TypeVar("_T")

# The same in every process of a machine, and finer than uvloop's own, which counts milliseconds.
now = time.monotonic
OPENING_AT_ONCE = 64


@dataclass
class Window:
    """A timed part."""

    start: float
    end: float = 0.0
    cpu: dict[str, float] = field(default_factory=dict)  # the share of a core that each part of the stack took

    @property
    def seconds(self) -> float:
        return self.end - self.start

    def __contains__(self, moment: float) -> bool:
        return self.start <= moment < self.end

    def cpu_seconds(self, *parts: str) -> float:
        """The embedded stack has only the server."""
        return sum(self.cpu.get(part, 0) for part in parts) * self.seconds


class Rig:
    def __init__(self, stack: Deployment, scenario: str, profiles: Path | None, py_spy_options: str) -> None:
        self.server = stack.servers[0]
        self.port, self.env = self.server.port, stack.env
        self.http = Http(self.port)
        self.report = Report()
        self.drivers = [psutil.Process()]
        self._stack, self._scenario = stack, scenario
        self._profiles, self._py_spy_options = profiles, shlex.split(py_spy_options)
        self._console = Console(stderr=True)
        if profiles and not shutil.which("py-spy"):
            raise BenchError("--profile needs py-spy on PATH: pip install py-spy")

    @contextlib.contextmanager
    def stage(self, title: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
        """Shows progress, and gives the function that moves it on. Drawing is rare, as it holds up the driver."""
        if not self._console.is_terminal:
            self._console.print(title, highlight=False)
            yield lambda done: None
            return
        with Progress(console=self._console, auto_refresh=False, transient=True) as progress:
            task, drawn = progress.add_task(title, total=total), now()

            def advance_to(done: float) -> None:
                nonlocal drawn
                if now() - drawn >= 1:
                    drawn = now()
                    progress.update(task, completed=done, refresh=True)

            yield advance_to

    async def in_thread(self, title: str, work: Callable[[], _T]) -> _T:
        """For the ORM, which may not run on the loop."""
        with self.stage(title):
            return await asyncio.to_thread(work)

    async def each(self, title: str, items: Sequence[_T], work: Callable[[_T], Awaitable[object]]) -> None:
        queue = enumerate(items)
        with self.stage(title, len(items)) as advance_to:

            async def take_turns() -> None:
                for number, item in queue:
                    await work(item)
                    advance_to(number)

            await asyncio.gather(*(take_turns() for _ in range(OPENING_AT_ONCE)))

    async def wait(self, title: str, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        start = now()
        with self.stage(title, seconds) as advance_to:
            while (passed := now() - start) < seconds and not until():
                advance_to(passed)
                await asyncio.sleep(min(0.05, seconds - passed))

    @contextlib.asynccontextmanager
    async def timed(self, name: str) -> AsyncIterator[Window]:
        gc.disable()  # a collection here would show as the server's latency
        with self._profiling(name):
            before = await asyncio.to_thread(self._cpu_seconds)
            window = Window(now())
            try:
                yield window
                window.end = now()
                after = await asyncio.to_thread(self._cpu_seconds)
            finally:
                gc.enable()
        elapsed = after.pop("clock") - before["clock"]
        window.cpu = {part: max(0, after[part] - before[part]) / elapsed for part in after}

    async def measure(self, name: str, seconds: float, until: Callable[[], object] = lambda: False) -> Window:
        async with self.timed(name) as window:
            await self.wait(f"Measuring: {name}", seconds, until)
        return window

    def report_cpu(self, window: Window) -> None:
        self.report.note("CPU, % of a core", ", ".join(f"{k} {v * 100:.0f}" for k, v in window.cpu.items()))
        if window.cpu["driver"] > 0.8:
            self.report.note("Warning", "the driver was near its own limit")
        if window.cpu["stolen"] > 0.05:
            self.report.note("Warning", "this virtual machine's host took its cores away for a while; run again")

    def server_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self.server.tree())

    def _cpu_seconds(self) -> dict[str, float]:
        stack, trees = self._stack, {"server": self.server.tree()}
        if isinstance(stack, Cluster):
            trees["worker"] = [process for worker in stack.workers for process in worker.tree()]
            trees |= {"Postgres": stack.postgres.tree(), "Redis": stack.redis.tree()}
        trees["driver"] = self.drivers
        spent = {part: sum(map(_cpu_of, tree)) for part, tree in trees.items()}
        machine = psutil.cpu_times()
        others = machine.user + machine.nice + machine.system - sum(spent.values())
        return spent | {"others": others, "stolen": getattr(machine, "steal", 0), "clock": now()}

    @contextlib.contextmanager
    def _profiling(self, name: str) -> Iterator[None]:
        if self._profiles is None:
            yield
            return
        self._profiles.mkdir(parents=True, exist_ok=True)
        output = self._profiles / re.sub(r"\W+", "-", f"{self._scenario} {name}")
        command = ["py-spy", "record", "--subprocesses", "--pid", str(self.server.pid)]
        spy = subprocess.Popen([*command, "--output", output, *self._py_spy_options], stdout=subprocess.DEVNULL)
        try:
            yield
        finally:
            if spy.poll() is not None:
                self.report.fault("py-spy stopped early; it needs the right to trace the server")
            spy.send_signal(signal.SIGINT)
            spy.wait()


def _cpu_of(process: psutil.Process) -> float:
    """With its children that have ended, such as Postgres's vacuum workers."""
    try:
        times = process.cpu_times()
    except psutil.NoSuchProcess:
        return 0
    return times.user + times.system + times.children_user + times.children_system
