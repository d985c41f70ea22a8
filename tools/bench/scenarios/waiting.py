from functools import partial

import msgspec

from duel2048.lobby import queue
from duel2048.lobby.models import Ticket
from tools.bench import fixtures
from tools.bench.report import BenchError, percentile
from tools.bench.rig import Rig, now

WARM_UP_PAIRINGS = 10


async def run(rig: Rig, waiting: int, pairings: int) -> None:
    short = await _costs(rig, waiting, pairings)
    long = await _costs(rig, 10 * waiting, pairings)
    rig.report.heading("Ten times the waiting players")
    for measure in short:
        rig.report.at_most(measure, long[measure] / short[measure], 1.5, "x")


async def _costs(rig: Rig, waiting: int, pairings: int) -> dict[str, float]:
    name, joining, report = f"{waiting:,} waiting", WARM_UP_PAIRINGS + pairings, rig.report
    accounts = await rig.in_thread("Making accounts", partial(fixtures.make_accounts, joining))
    # Each pairing takes a ticket, so the queue shrinks to `waiting`.
    await rig.in_thread("Filling the queue", partial(fixtures.fill_queue, waiting + joining))
    await rig.in_thread("Settling the database", fixtures.settle_database)
    for account in accounts[:WARM_UP_PAIRINGS]:
        await _join(rig, account)
    times = []
    async with rig.timed(name) as window:
        with rig.stage(f"Measuring: {name}", pairings) as advance_to:
            for account in accounts[WARM_UP_PAIRINGS:]:
                times.append(await _join(rig, account))
                advance_to(len(times))
    matched = [seconds for seconds in times if seconds is not None]
    cpu = window.cpu_seconds("server", "Postgres") / pairings
    sweep = await rig.in_thread("Timing one sweep", _sweep)
    report.heading(name)
    report.times("Joining and being paired", matched)
    report.note("CPU per join, server and Postgres", f"{cpu * 1000:.1f} ms")
    report.note("A sweep's time per pair", f"{sweep * 1000:.1f} ms")
    rig.report_cpu(window)
    return {"Joining, p50": percentile(matched, 50), "CPU per join": cpu, "A sweep's time per pair": sweep}


async def _join(rig: Rig, account: fixtures.Account) -> float | None:
    """The time that it took, or None if no rating was within reach."""
    start = now()
    reply = await rig.http.call("PUT", "/queue", account.token)
    return now() - start if msgspec.json.decode(reply)["status"] == "matched" else None


def _sweep() -> float:
    """The worker's own pairing, run in this process."""
    before, start = Ticket.objects.count(), now()
    queue.pair_waiting()
    seconds, pairs = now() - start, (before - Ticket.objects.count()) // 2
    if not pairs:
        raise BenchError("the sweep paired nobody; raise --waiting")
    return seconds / pairs
