"""Starting an audience's process, and asking it what it has seen."""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import msgspec
import psutil

from tools.bench.audience import Tally
from tools.bench.report import BenchError
from tools.bench.rig import Rig, now
from tools.stack.programs import ROOT

LONGEST_TALLY_BYTES = 1 << 30

ReadTally = Callable[[], Awaitable[Tally]]


@asynccontextmanager
async def seated_audience(rig: Rig, subject: str, count: int) -> AsyncIterator[ReadTally]:
    """`subject` is a duel's id, or `audience.FEED`. Gives the function that reads a tally."""
    command = [sys.executable, "-m", "tools.bench.audience", str(rig.port), subject, str(count)]
    audience = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, cwd=ROOT, limit=LONGEST_TALLY_BYTES
    )

    async def read_tally() -> Tally:
        assert audience.stdin is not None
        audience.stdin.write(b"\n")
        return msgspec.json.decode(await _read_line(audience), type=Tally)

    try:
        rig.drivers.append(psutil.Process(audience.pid))
        with rig.stage(f"Seating {count:,} spectators"):
            await _read_line(audience)
        yield read_tally
    finally:
        if audience.returncode is None:
            audience.kill()
        await audience.wait()


async def final_tally(
    read_tally: ReadTally, seconds: float, has_all: Callable[[dict[str, int]], bool]
) -> tuple[Tally, int]:
    """Waits up to `seconds` for every spectator to catch up. Gives the tally, and how many did not."""
    deadline = now() + seconds
    while True:
        tally = await read_tally()
        behind = sum(not has_all(seen) for seen in tally.latest)
        if not behind or now() > deadline:
            return tally, behind
        await asyncio.sleep(0.2)


async def _read_line(audience: Process) -> bytes:
    assert audience.stdout is not None
    if line := await audience.stdout.readline():
        return line
    raise BenchError("the spectators' process stopped")
