"""Players in duels, from opening their sockets to checking what was stored."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Self

from duel2048.common import clock
from tools.bench import fixtures, scripts
from tools.bench.audit import audit
from tools.bench.fixtures import Place
from tools.bench.player import Play, Player
from tools.bench.report import BenchError
from tools.bench.rig import Rig, Window, now
from tools.bench.tracks import report_moves

WARM_UP_SECONDS = 2
DRAIN_SECONDS = 60
PROGRESS_SECONDS = 5  # the API's promise


class Crowd:
    def __init__(self, rig: Rig, play: Play, players: Sequence[Player]) -> None:
        self.rig, self.play, self.players = rig, play, players
        self.tracks = [player.own for player in players]

    @classmethod
    async def gather(
        cls, rig: Rig, count: int, rate: float = 0, player: Callable[[Play, Place], Player] = Player
    ) -> Self:
        """Players in fresh duels, with their sockets open. At a rate of 0 they will move flat out."""
        places = await rig.in_thread(f"Seating {count:,} players", lambda: fixtures.start_duels(count))
        await rig.in_thread("Settling the database", fixtures.settle_database)
        play = Play(rig.report, 1 / rate if rate else 0)
        players = [player(play, place) for place in places]
        await rig.each("Opening sockets", players, lambda one: one.open(rig.port, one.account.token))
        return cls(rig, play, players)

    async def set_clocks(self, first_in: float, spread: float) -> None:
        """Have the duels' clocks run out evenly over `spread` seconds."""
        duels, start = [track.duel for track in self.tracks[::2]], clock.now()
        ends = {
            duel: start + timedelta(seconds=first_in + spread * number / len(duels))
            for number, duel in enumerate(duels)
        }
        self.play.clocks_run_out = True
        await self.rig.in_thread("Setting the clocks", lambda: fixtures.set_clocks(ends))

    async def begin(self) -> None:
        start = now()
        for player in self.players:
            player.begin(start)
        await self.rig.wait("Warming up", WARM_UP_SECONDS if self.play.gap else WARM_UP_SECONDS / 4)
        self.play.timer_delays.clear()

    async def measure(self, name: str, seconds: float) -> Window:
        """It ends early if a player comes to the end of a script, since the load would then fall."""
        if self.play.out_of_script:
            raise BenchError(f"the scripts' {scripts.MOVES} moves are used up; lower --seconds or --rate")
        return await self.rig.measure(name, seconds, lambda: self.play.out_of_script)

    async def stop(self) -> None:
        """Moves that are due already are still sent, so that a backlog shows in the latency."""
        self.play.stop_at = min(self.play.stop_at, now())
        await self.rig.wait("Waiting for the last answers", DRAIN_SECONDS, lambda: not self._moving())
        await self.rig.wait("Waiting for the last progress", PROGRESS_SECONDS, lambda: not self._unseen())

    def report(self, window: Window) -> None:
        report_moves(self.rig, self.tracks, window)

    async def finish(self) -> None:
        """After `stop`: note what went wrong, close the sockets, and check what is stored."""
        report = self.rig.report
        report.fault("players were never answered", self._moving())
        report.fault("moves never reached the opponent", self._unseen())
        for player in self.players:
            if player.lost:
                report.fault(player.lost)
            player.close()
        if self.play.timer_delays:
            report.times("The driver's own lateness", self.play.timer_delays)
        await audit(self.rig, self.tracks)

    async def play_for(self, name: str, seconds: float) -> Window:
        """The whole of a plain run, reported under `name`."""
        await self.begin()
        window = await self.measure(name, seconds)
        await self.stop()
        self.rig.report.heading(name.capitalize())
        self.report(window)
        await self.finish()
        return window

    def _moving(self) -> int:
        return sum(player.moving and not player.lost for player in self.players)

    def _unseen(self) -> int:
        return sum(max(0, len(track.acknowledged) - len(track.seen)) for track in self.tracks)
