import asyncio
import random
import time
from bisect import bisect_left
from collections import defaultdict
from datetime import datetime
from functools import partial
from itertools import cycle
from typing import NamedTuple

import msgspec
from msgspec import Struct

from duel2048.arenas.models import Arena
from duel2048.common import clock
from duel2048.duels.models import Duel
from tools.bench import arena_fixtures, fixtures, frames
from tools.bench.report import percentile
from tools.bench.rig import Rig
from tools.bench.wire import Wire

RENEW_SECONDS = 5
LEAD_SECONDS = 2
# Duels that are made this close together are of one round, which has read its tickets at most this long before.
ROUND_SECONDS = 0.4
SLIDES = (b"left", b"down", b"right", b"up")


class Wait(NamedTuple):
    """By the wall clock, which the server shares."""

    free: float  # the last duel was over
    queued: float  # the ticket was in hand
    paired: float


class _Frame(Struct):
    type: str
    duel: frames.Duel | str | None = None


_decode = msgspec.json.Decoder(_Frame).decode


class Entrant(Wire):
    """Watches the standings, and plays duel after duel. The first of each two resigns when their time is up."""

    def __init__(self, rig: Rig, account: fixtures.Account, arena: Arena, rate: float, lasting: float) -> None:
        self.rig, self.account, self.rate, self.lasting = rig, account, rate, lasting
        self.ticket = msgspec.json.encode({"arena": arena.id})
        self.subscription = msgspec.json.encode({"type": "subscribe", "arena": arena.id})
        self.waits: dict[str, Wait] = {}
        self.entered, self.standings_heard = False, 0
        self.duel: frames.Duel | None = None
        self._heard_at = self._over_at = 0.0
        self._changed = asyncio.Event()

    def received(self, text: bytes) -> None:
        if text.startswith(b'{"type":"arena"'):
            self.standings_heard += 1
        elif text.startswith(b'{"type":"duel"') and isinstance(duel := _decode(text).duel, frames.Duel):
            if self.duel is None or duel.id != self.duel.id:
                if duel.id in self.waits:
                    return
                self._heard_at = time.time()
            elif duel.reason and not self.duel.reason:
                self._over_at = time.time()
                self.rig.report.fault(f"a duel was aborted: {duel.reason}", duel.status == "aborted")
            self.duel = duel
            self._changed.set()

    async def play(self) -> None:
        self.send(self.subscription)
        await asyncio.sleep(random.uniform(0, RENEW_SECONDS))
        while True:
            queued = None
            while self.duel is None or self.duel.id in self.waits:
                self._changed.clear()
                await self._call("PUT", "/queue", self.ticket)
                self.entered, queued = True, queued or time.time()
                await self._news(RENEW_SECONDS)
            self.waits[self.duel.id] = Wait(self._over_at, queued or self._heard_at, self._heard_at)
            await self._call("POST", f"/duels/{self.duel.id}/ready")
            await self._move_to_the_end()

    async def _move_to_the_end(self) -> None:
        resign_at, slides = time.time() + random.uniform(0.5, 1.5) * self.lasting, enumerate(cycle(SLIDES), 1)
        while (duel := self.duel) and duel.game and not duel.reason:
            self._changed.clear()
            own = next(side for side in duel.players if side.user.id == str(self.account.user.id))
            if duel.starts_at and duel.starts_at.timestamp() < time.time():
                if own is duel.players[0] and time.time() > resign_at:
                    await self._call("POST", f"/duels/{duel.id}/resign")
                else:
                    self.send(
                        b'{"type":"input","game":"%b","seq":%d,"actions":["%b"]}' % (own.game.encode(), *next(slides))
                    )
            await self._news(random.uniform(0.5, 1.5) / self.rate)

    async def _news(self, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self._changed.set)
        await self._changed.wait()
        timer.cancel()

    async def _call(self, method: str, path: str, body: bytes = b"{}") -> None:
        await self.rig.http.call(method, path, self.account.token, body)


async def run(rig: Rig, entrants: int, rate: float, lasting: float, seconds: float) -> None:
    accounts = await rig.in_thread("Making accounts", partial(fixtures.make_accounts, entrants))
    arena = await rig.in_thread("Making the arena", partial(arena_fixtures.make_arena, accounts[0].user))
    players = [Entrant(rig, account, arena, rate, lasting) for account in accounts]
    await rig.each("Opening sockets", players, lambda player: player.open(rig.port, player.account.token))
    tasks = [asyncio.create_task(player.play()) for player in players]
    await rig.wait("Entering", 60, lambda: all(player.entered for player in players))
    starts_at = clock.deadline(clock.now(), LEAD_SECONDS)
    await rig.in_thread("Setting the start", lambda: Arena.objects.filter(id=arena.id).update(starts_at=starts_at))
    await rig.wait("Starting", LEAD_SECONDS + lasting / 2)
    heard = sum(player.standings_heard for player in players)
    window = await rig.measure("playing", seconds, lambda: any(task.done() for task in tasks))
    heard = sum(player.standings_heard for player in players) - heard
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()
    made = await rig.in_thread("Reading the duels", lambda: dict(Duel.objects.values_list("id", "created_at")))
    for player in players:
        rig.report.fault(player.lost or "", bool(player.lost))
    _report_start(rig, players, starts_at)
    _report_pairing(rig, players, {str(key): moment.timestamp() for key, moment in made.items()})
    rig.report.note("`arena` frames a second, to each", f"{heard / entrants / window.seconds:.2f}")
    rig.report_cpu(window)


def _report_start(rig: Rig, players: list[Entrant], starts_at: datetime) -> None:
    firsts = sorted(min(wait.paired for wait in each.waits.values()) for each in players if each.waits)
    paired = len(players) // 2 * 2
    rig.report.heading("The start")
    rig.report.fault("a player never had a duel", max(0, paired - len(firsts)))
    rig.report.at_most("Until everyone has heard of their duel", max(firsts[:paired]) - starts_at.timestamp(), 3, " s")


def _report_pairing(rig: Rig, players: list[Entrant], made: dict[str, float]) -> None:
    rounds: list[float] = []
    for moment in sorted(made.values()):
        if not rounds or moment - rounds[-1] > ROUND_SECONDS:
            rounds.append(moment)
    by_duel: dict[str, list[Wait]] = defaultdict(list)
    most_sat_out = 0
    for duel, wait in (item for player in players for item in player.waits.items() if item[1].free):
        by_duel[duel].append(wait)
        sat_out = bisect_left(rounds, made[duel] - ROUND_SECONDS) - bisect_left(rounds, wait.queued + ROUND_SECONDS)
        most_sat_out = max(most_sat_out, sat_out)
    times = [max(one.paired, other.paired) - max(one.free, other.free) for one, other in _both(by_duel)]
    rig.report.heading("From duel to duel")
    rig.report.times("From both being free to both having heard", times)
    rig.report.at_most("  p99", percentile(times, 99), 3, " s")
    rig.report.at_most("Rounds sat out in a row", most_sat_out, 1, "")


def _both(by_duel: dict[str, list[Wait]]) -> list[list[Wait]]:
    return [waits for waits in by_duel.values() if len(waits) == 2]
