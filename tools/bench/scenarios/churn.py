import asyncio
from datetime import timedelta
from functools import partial

import msgspec
from django.db.models import Min

from duel2048.common import clock
from duel2048.common.models import Heartbeat
from duel2048.duels.models import Duel
from tools.bench import fixtures
from tools.bench.crowd import WARM_UP_SECONDS, Crowd
from tools.bench.regular import Lobby, Regular
from tools.bench.report import percentile
from tools.bench.rig import Rig, Window, now
from tools.bench.tracks import ack_times, opponent_lags

# From the first ending until players are moving in new duels: a look at the result, pairing, the countdown.
RAMP_SECONDS = 5
SLACK_SECONDS = 1.5
LONGEST_WAIT_FOR_SCREENING = 5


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
    # The version that `--before` names may not screen duels.
    screening = await _without_and_with_screening(crowd, seconds) if hasattr(Duel, "screened") else None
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
    if screening:
        _report_screening(crowd, *screening)
    await crowd.finish()


async def _without_and_with_screening(crowd: Crowd, seconds: float) -> tuple[Window, Window, float]:
    """With no logins, whose rush would hide the difference. The second part has both parts' games to screen."""
    await asyncio.to_thread(_put_off_screening, timedelta(days=1))
    without = await crowd.measure("not screening", seconds)
    await asyncio.to_thread(_put_off_screening, timedelta())
    screening = await crowd.measure("screening", seconds)
    return without, screening, await asyncio.to_thread(_longest_wait_for_screening)


def _put_off_screening(by: timedelta) -> None:
    """As if some process had taken its turn until then."""
    Heartbeat.objects.update_or_create(name="analysis", defaults={"beat_at": clock.now() + by})


def _longest_wait_for_screening() -> float:
    oldest = Duel.objects.filter(screened=False, status="finished").aggregate(at=Min("finished_at"))["at"]
    return (clock.now() - oldest).total_seconds() if oldest else 0


def _report_screening(crowd: Crowd, without: Window, screening: Window, longest_wait: float) -> None:
    report = crowd.rig.report
    for heading, window in {
        "Churning, with screening put off": without,
        "Churning, as it catches up": screening,
    }.items():
        report.heading(heading)
        crowd.report(window)
    before, after = (percentile(ack_times(crowd.tracks, window), 99) for window in (without, screening))
    report.at_most("Acknowledgement p99, against no screening", after / before, 1.2, "x")
    report.at_most("Oldest duel not yet screened", longest_wait, LONGEST_WAIT_FOR_SCREENING, " s")


async def _log_in(rig: Rig, accounts: list[fixtures.Account], after: float) -> tuple[Window, list[float]]:
    await asyncio.sleep(after)
    start = now()

    async def log_in(account: fixtures.Account) -> float:
        body = msgspec.json.encode({"username": account.user.username, "password": fixtures.PASSWORD})
        await rig.http.call("POST", "/auth/login", None, body)
        return now() - start

    times = await asyncio.gather(*map(log_in, accounts))
    return Window(start, now()), times
