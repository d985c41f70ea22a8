from functools import partial

from tools.bench import fixtures
from tools.bench.crowd import Crowd
from tools.bench.report import percentile
from tools.bench.rig import Rig
from tools.bench.tracks import ack_times, moves_in


async def run(rig: Rig, games: int, players: int, seconds: float) -> None:
    costs, medians = [], []
    for more, total in ((games, games), (9 * games, 10 * games)):
        await rig.in_thread(f"Storing {more:,} games", partial(fixtures.store_games, more))
        crowd = await Crowd.gather(rig, players)
        window = await crowd.play_for(f"{total:,} games stored", seconds)
        medians.append(percentile(ack_times(crowd.tracks, window), 50))
        costs.append(window.cpu_seconds("server", "Postgres") / moves_in(crowd.tracks, window))
    rig.report.heading("Ten times the games")
    rig.report.at_most("A move's CPU, server and Postgres", costs[1] / costs[0], 1.5, "x")
    rig.report.at_most("Acknowledgement p50", medians[1] / medians[0], 1.5, "x")
