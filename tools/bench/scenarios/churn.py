import asyncio
from functools import partial

import msgspec

from tools.bench import fixtures
from tools.bench.crowd import WARM_UP_SECONDS, Crowd
from tools.bench.regular import Lobby, Regular
from tools.bench.report import percentile
from tools.bench.rig import Rig, Window, now
from tools.bench.tracks import ack_times, opponent_lags

# From the first ending until players are moving in new duels: a look at the result, pairing, the countdown.
RAMP_SECONDS = 5
SLACK_SECONDS = 1.5


async def run(rig: Rig, players: int, rate: float, seconds: float, duel_seconds: float, logins: int) -> None:
    lobby, report = Lobby(rig), rig.report
    visitors = await rig.in_thread("Making accounts", lambda: fixtures.make_accounts(logins))
    crowd = await Crowd.gather(rig, players, rate, partial(Regular, lobby))
    calm_seconds = WARM_UP_SECONDS + seconds + SLACK_SECONDS
    first_ending = now() + calm_seconds
    await crowd.set_clocks(calm_seconds, duel_seconds)
    await crowd.begin()
    steady = await crowd.measure("steady", min(seconds, first_ending - now()))
    await rig.wait("Letting duels end and start", first_ending + RAMP_SECONDS - now())
    rush = asyncio.create_task(_log_in(rig, visitors, after=seconds / 2))
    churning = await crowd.measure("churning", seconds)
    rushing, login_times = await rush
    lobby.close()
    crowd.tracks += lobby.tracks.values()
    await crowd.stop()

    report.heading("Steady")
    crowd.report(steady)
    report.heading("With duels starting and ending, and logins")
    crowd.report(churning)
    ended = sum(moment in churning for moment in lobby.ended.values())
    starts = lobby.starts()
    report.note("Duels ended a second", f"{ended / churning.seconds:.1f}")
    report.note("Duels started", f"{starts['queue']} from the queue, {starts['rematch']} as rematches")
    report.times("Queue, ready and rematch requests", lobby.request_times)
    report.times("Logins", login_times)
    if during := ack_times(crowd.tracks, rushing):
        report.times("Acknowledgement during the logins", during)
    for name, times in {"Acknowledgement": ack_times, "Opponent": opponent_lags}.items():
        before, after = (percentile(times(crowd.tracks, window), 99) for window in (steady, churning))
        report.at_most(f"{name} p99, against steady", after / before, 2, "x")
    await crowd.finish()


async def _log_in(rig: Rig, accounts: list[fixtures.Account], after: float) -> tuple[Window, list[float]]:
    await asyncio.sleep(after)
    start = now()

    async def log_in(account: fixtures.Account) -> float:
        body = msgspec.json.encode({"username": account.user.username, "password": fixtures.PASSWORD})
        await rig.http.call("POST", "/auth/login", None, body)
        return now() - start

    times = await asyncio.gather(*map(log_in, accounts))
    return Window(start, now()), times
