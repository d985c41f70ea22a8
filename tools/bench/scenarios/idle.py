from tools.bench import fixtures
from tools.bench.rig import Rig
from tools.bench.wire import Wire

# Opened before the first reading, so that threads and connections made on first use are not counted.
WARM_UP_SOCKETS = 50


async def run(rig: Rig, sockets: int, seconds: float) -> None:
    accounts = await rig.in_thread("Making accounts", lambda: fixtures.make_accounts(WARM_UP_SOCKETS + sockets))
    await rig.in_thread("Settling the database", fixtures.settle_database)
    wires = [(Wire(), account.token) for account in accounts]
    await rig.each("Warming up", wires[:WARM_UP_SOCKETS], lambda one: one[0].open(rig.port, one[1]))
    before = rig.server_bytes()
    async with rig.timed("opening") as opening:
        await rig.each("Opening sockets", wires[WARM_UP_SOCKETS:], lambda one: one[0].open(rig.port, one[1]))
    window = await rig.measure("idle", seconds)
    after, report = rig.server_bytes(), rig.report
    report.heading("Idle")
    report.note("Sockets opened a second", f"{sockets / opening.seconds:,.0f}")
    report.note("The server's resident memory", f"{before / 1e6:,.0f} MB before, {after / 1e6:,.0f} MB after")
    report.at_most("Memory per socket", (after - before) / sockets / 1000, 40, " KB")
    report.at_most("The server's share of a core", window.cpu["server"] * 100, 10, "%")
    rig.report_cpu(window)
    for wire, _ in wires:
        if wire.lost:
            report.fault(wire.lost)
