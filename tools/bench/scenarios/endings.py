from tools.bench.crowd import DRAIN_SECONDS, WARM_UP_SECONDS, Crowd
from tools.bench.report import percentile
from tools.bench.rig import Rig, now
from tools.bench.tracks import ack_times

# The worker must have had a sweep in which to see the first deadline coming.
LEAD_SECONDS = WARM_UP_SECONDS + 2


async def run(rig: Rig, duels: int, within: float, rate: float) -> None:
    await _end(rig, duels, within, rate, "players move until the end", moving=True)
    await _end(rig, duels, within, rate, "players have stopped moving", moving=False)


async def _end(rig: Rig, duels: int, within: float, rate: float, name: str, *, moving: bool) -> None:
    crowd, report = await Crowd.gather(rig, 2 * duels, rate), rig.report
    first_ending = now() + LEAD_SECONDS
    await crowd.set_clocks(LEAD_SECONDS, within)
    await crowd.begin()
    if not moving:
        await crowd.stop()
    await rig.wait("Waiting for the first clock", first_ending - now())
    delays = crowd.play.result_delays
    window = await rig.measure(name, within + DRAIN_SECONDS, lambda: len(delays) == len(crowd.players))
    await crowd.stop()
    report.fault("players never got their result", len(crowd.players) - len(delays))
    report.heading(name.capitalize())
    report.times("Result after the clock runs out", delays)
    report.at_most("Its p99", percentile(delays, 99) * 1000, 250, " ms")
    if acks := ack_times(crowd.tracks, window):
        report.times("Acknowledgement meanwhile", acks)
    rig.report_cpu(window)
    await crowd.finish()
