import asyncio
import random
from collections import Counter
from contextlib import suppress
from typing import Any

import msgspec

from tools.bench import fixtures, frames
from tools.bench.audit import audit
from tools.bench.fixtures import Account, Place
from tools.bench.player import Play
from tools.bench.regular import Lobby, Regular
from tools.bench.report import percentile
from tools.bench.rig import Rig, now
from tools.bench.tracks import Track, ack_times

RENEW_SECONDS = 4  # as the web client does
SPARE_SECONDS = 1  # between a player's last move and the end of the clock
DRAIN_SECONDS = 40


class Contender(Regular):
    """Queues, gets ready at once, plays the same moves as the opponent, and queues again."""

    def __init__(self, lobby: "Tally", play: Play, account: Account) -> None:
        super().__init__(lobby, play, Place(account, Track("", ""), Track("", "")))
        self._tally, self._paired, self.seated = lobby, asyncio.Event(), False

    async def queue(self, after: float) -> None:
        self._paired.clear()
        wait = after
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._paired.wait(), wait)
            if self._paired.is_set() or not self._tally.open:
                return
            status, body = await self._tally.rig.http.ask("PUT", "/api/v1/queue", self.account.token)
            problem: dict[str, Any] = {} if status == 200 else msgspec.json.decode(body)
            if problem.get("cause") == "busy":
                self._tally.counts["busy"] += 1
            elif problem:
                self.play.report.fault(f"the queue refused a player: {problem['code']}")
            wait = problem.get("retry_after_ms", RENEW_SECONDS * 1000) / 1000

    def duel_changed(self, duel: frames.Duel, moment: float) -> None:
        if duel.status in ("waiting", "active"):
            self.seated = True
            self._paired.set()
        if duel.status != "aborted":
            super().duel_changed(duel, moment)
        elif self.seated:
            self.duel_ended(duel)

    def duel_ended(self, duel: frames.Duel) -> None:
        self.seated, self._tally.results[duel.id] = False, duel
        self._tally.run(self.queue(random.uniform(0.2, 1)))


class Tally(Lobby):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self.open = True
        self.counts: Counter[str] = Counter()
        self.results: dict[str, frames.Duel] = {}


async def run(rig: Rig, players: int, times: float, rate: float, length: int, seconds: float) -> None:
    best = await _play(rig, "At its best load", players, rate, length, seconds)
    past = await _play(rig, "Overloaded", round(players * times), rate, length, seconds)
    rig.report.at_least("Duels finished, in % of the best load's", 100 * past / max(best, 1), 70)


async def _play(rig: Rig, name: str, count: int, rate: float, length: int, seconds: float) -> int:
    """Players arrive over one duel's length, and queue for `seconds`. Gives how many duels were played undisturbed."""
    accounts = await rig.in_thread(f"Making {count:,} accounts", lambda: fixtures.make_accounts(count))
    await rig.in_thread("Settling the database", fixtures.settle_database)
    tally, report = Tally(rig), rig.report
    play = Play(report, 1 / rate, clocks_run_out=True, most_moves=int((length - SPARE_SECONDS) * rate))
    crowd = [Contender(tally, play, account) for account in accounts]
    await rig.each("Opening sockets", crowd, lambda one: one.open(rig.port, one.account.token))
    async with rig.timed(name) as window:
        for player in crowd:
            tally.run(player.queue(random.uniform(0, length)))
        most, until = 0, now() + seconds
        while now() < until:
            await asyncio.sleep(0.5)
            most = max(most, sum(player.seated for player in crowd))
        tally.open = False
        await asyncio.sleep(1)
        await rig.wait("Playing the last duels", length + DRAIN_SECONDS, lambda: not any(p.seated for p in crowd))
    tally.close()
    for player in crowd:
        if player.lost:
            report.fault(player.lost)
        player.close()
    report.fault("players' duels never ended", sum(player.seated for player in crowd))

    duels, tracks = tally.results.values(), list(tally.tracks.values())
    finished = sum(duel.status == "finished" and not duel.interrupted for duel in duels)
    report.heading(f"{name}: {count:,} players")
    report.note("Most players in duels at once", f"{most:,}")
    report.note("Told `busy`", f"{tally.counts['busy']:,} times")
    interrupted, aborted = sum(d.interrupted for d in duels), sum(d.status == "aborted" for d in duels)
    report.note("Duels", f"{finished:,} finished, {interrupted:,} interrupted, {aborted:,} aborted")
    report.at_most("Players blamed", sum(len(duel.aborted_by or ()) for duel in duels), 0, "")
    rated_wins = sum(bool(duel.winner) and any(side.rating_change for side in duel.players) for duel in duels)
    report.at_most("Rated winners between equal moves", rated_wins, 0, "")
    report.times("`ready`", tally.request_times)
    report.times("Acknowledgement", ack_times(tracks, window))
    report.at_most("Its p99", percentile(ack_times(tracks, window), 99) * 1000, 500, " ms")
    report.times("The driver's own lateness", play.timer_delays)
    rig.report_cpu(window)
    await audit(rig, tracks)
    return finished
