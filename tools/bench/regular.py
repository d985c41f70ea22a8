"""A player who goes on to duel after duel through the public API: rematch or queue, ready, moves, finish."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Coroutine
from typing import Any

from tools.bench import frames
from tools.bench.fixtures import Place
from tools.bench.player import Play, Player
from tools.bench.report import BenchError
from tools.bench.rig import Rig, now
from tools.bench.tracks import Track

RENEW_SECONDS = 2
START_MARGIN_SECONDS = 0.01


class Lobby:
    """What regulars share."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.tracks: dict[str, Track] = {}  # of the duels that the server made, by game
        self.ended: dict[str, float] = {}  # when, by duel
        self.started: dict[str, str] = {}  # how, by duel
        self.request_times: list[float] = []
        self._errands: set[asyncio.Task[None]] = set()
        self._closed = False

    def starts(self) -> Counter[str]:
        return Counter(self.started.values())

    def run(self, errand: Coroutine[Any, Any, None]) -> None:
        if self._closed:  # or new duels would go on starting while the run waits for the last answers
            errand.close()
            return
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    async def call(self, method: str, path: str, token: str) -> None:
        start = now()
        try:
            await self.rig.http.call(method, path, token)
        except (BenchError, OSError, EOFError) as error:
            self.rig.report.fault(str(error))
        self.request_times.append(now() - start)

    def close(self) -> None:
        self._closed = True
        for task in self._errands:
            task.cancel()


class Regular(Player):
    def __init__(self, lobby: Lobby, play: Play, place: Place) -> None:
        super().__init__(play, place)
        self._lobby = lobby
        self._invited: set[str] = set()

    def duel_changed(self, duel: frames.Duel, moment: float) -> None:
        if duel.status == "waiting" and duel.id not in self._invited:
            self._invited.add(duel.id)
            self._lobby.run(self._lobby.call("POST", f"/duels/{duel.id}/ready", self.account.token))
        elif duel.status == "active" and duel.id != self.own.duel:
            self._lobby.run(self._sit_down(duel))
        elif duel.status == "aborted":
            self.play.report.fault(f"a duel was aborted: {duel.reason}")
        super().duel_changed(duel, moment)

    def duel_ended(self, duel: frames.Duel) -> None:
        self._lobby.ended.setdefault(duel.id, now())
        self._lobby.run(self._find_next(duel))

    async def _find_next(self, last: frames.Duel) -> None:
        invited = len(self._invited)
        await asyncio.sleep(random.uniform(0.2, 1))  # a look at the result
        # Both players read the same choice from the duel, so half of the pairs have a rematch.
        if int(last.players[0].game[-1], 16) % 2:
            await self._lobby.call("POST", f"/duels/{last.id}/rematch", self.account.token)
            return
        while len(self._invited) == invited:
            await self._lobby.call("PUT", "/queue", self.account.token)
            await asyncio.sleep(RENEW_SECONDS)

    async def _sit_down(self, duel: frames.Duel) -> None:
        while self.moving:  # noqa: ASYNC110 - rare: a move of the last duel is still unanswered
            await asyncio.sleep(0.05)
        assert duel.game is not None
        assert duel.starts_at is not None
        self._lobby.started[duel.id] = "rematch" if duel.previous else "queue"
        for side in duel.players:
            track = self._lobby.tracks.setdefault(side.game, Track(side.game, duel.id))
            if side.user.id == str(self.account.user.id):
                self.own = track
            else:
                self.rival = track
        self.over, self.legal = False, duel.game.legal
        self.begin(now() + duel.starts_at.timestamp() - time.time() + START_MARGIN_SECONDS)
