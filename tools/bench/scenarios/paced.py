from tools.bench.crowd import Crowd
from tools.bench.report import percentile
from tools.bench.rig import Rig
from tools.bench.tracks import ack_times, opponent_lags


async def run(rig: Rig, players: int, rate: float, seconds: float) -> None:
    crowd = await Crowd.gather(rig, players, rate)
    window = await crowd.play_for("paced", seconds)
    ack, lag = (percentile(times(crowd.tracks, window), 99) for times in (ack_times, opponent_lags))
    rig.report.at_most("Opponent's p99 past the acknowledgement's", (lag - ack) * 1000, 50, " ms")
