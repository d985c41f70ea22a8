from functools import partial

from tools.bench.audience import FEED, Tally
from tools.bench.crowd import WARM_UP_SECONDS, Crowd
from tools.bench.regular import Lobby, Regular
from tools.bench.report import percentile
from tools.bench.rig import Rig, Window, now
from tools.bench.scenarios.churn import RAMP_SECONDS
from tools.bench.seating import final_tally, seated_audience
from tools.bench.tracks import ack_times, opponent_lags

CATCHING_UP_SECONDS = 60  # players go first, so on a full core subscribers fall far behind


async def run(rig: Rig, subscribers: int, players: int, rate: float, seconds: float, duel_seconds: float) -> None:
    lobby, report = Lobby(rig), rig.report
    crowd = await Crowd.gather(rig, players, rate, partial(Regular, lobby))
    first_ending = now() + WARM_UP_SECONDS
    await crowd.set_clocks(WARM_UP_SECONDS, duel_seconds)
    await crowd.begin()
    await rig.wait("Letting duels end and start", first_ending + RAMP_SECONDS - now())
    alone = await crowd.measure("alone", seconds)
    async with seated_audience(rig, FEED, subscribers) as read_tally:
        await rig.wait("Letting the server settle", WARM_UP_SECONDS)
        followed = await crowd.measure("followed", seconds)
        lobby.close()
        crowd.tracks += lobby.tracks.values()
        await crowd.stop()
        ended = _ended_in(lobby, followed)
        with rig.stage("Waiting for the last feed frames"):
            tally, behind = await final_tally(read_tally, CATCHING_UP_SECONDS, lambda seen: ended.keys() <= seen.keys())

    for heading, window in {"With no subscriber": alone, f"With {subscribers:,} subscribers": followed}.items():
        report.heading(heading)
        crowd.report(window)
        report.note("Duels ended a second", f"{len(_ended_in(lobby, window)) / window.seconds:.1f}")
    report.fault("subscribers lacked a finish", behind)
    report.times("A subscriber hears of a finish, after its players", _lags(tally, ended))
    for name, times in {"Acknowledgement": ack_times, "Opponent": opponent_lags}.items():
        before, after = (percentile(times(crowd.tracks, window), 99) for window in (alone, followed))
        report.at_most(f"{name} p99, against no subscriber", after / before, 2, "x")
    await crowd.finish()


def _ended_in(lobby: Lobby, window: Window) -> dict[str, float]:
    return {duel: moment for duel, moment in lobby.ended.items() if moment in window}


def _lags(tally: Tally, ended: dict[str, float]) -> list[float]:
    return [moment - ended[duel] for each in tally.sightings for duel, _, moment in each if duel in ended]
