import asyncio

from tools.bench.crowd import Crowd
from tools.bench.player import Player
from tools.bench.report import BenchError, percentile
from tools.bench.rig import Rig, now
from tools.bench.tracks import ack_times

MOVES_A_SECOND = 5
RETRY_SECONDS = 0.5
TRY_AGAIN_LATER = "closed with 1013"


async def run(rig: Rig, players: int, movers: int) -> None:
    movers += movers % 2
    everyone, report = await Crowd.gather(rig, movers + players, MOVES_A_SECOND), rig.report
    early, late = Crowd(rig, everyone.play, everyone.players[:movers]), everyone.players[movers:]
    # Killed, so that its sockets still hold their places when their players come back.
    await rig.in_thread("Killing the server", rig.server.kill)
    await rig.in_thread("Starting it again", rig.server.start)
    await asyncio.gather(*(_come_back(rig, player) for player in early.players))
    await early.begin()
    async with rig.timed("reconnecting") as window:
        greeted = await asyncio.gather(*(_come_back(rig, player) for player in late))
    await early.stop()

    waits = [moment - window.start for moment, _ in greeted]
    report.heading("Reconnecting")
    report.note("Until the first `hello`", f"{min(waits):.3f} s")
    report.note("Until the median `hello`", f"{percentile(waits, 50):.3f} s")
    report.at_most("Until the last `hello`", max(waits), 1, " s")
    report.note("Sockets told to try again later", f"{sum(retries for _, retries in greeted):,}")
    report.note("The server's CPU per socket", f"{window.cpu_seconds('server') / len(late) * 1000:.2f} ms")
    if acks := ack_times(early.tracks, window):
        report.times("Acknowledgement meanwhile", acks)
    rig.report_cpu(window)
    report.fault("a `hello` lacked the duel", sum(player.own.duel.encode() not in player.hello for player in late))
    await everyone.finish()


async def _come_back(rig: Rig, player: Player) -> tuple[float, int]:
    """When the `hello` came, and after how many retries."""
    retries = 0
    while True:
        try:
            await player.open(rig.port, player.account.token)
        except BenchError as error:
            if TRY_AGAIN_LATER not in str(error):
                raise
            retries += 1
            await asyncio.sleep(RETRY_SECONDS)
        else:
            return now(), retries
