"""One player on a socket, with one move in flight at a time."""

import asyncio
import math
import random
import time
from dataclasses import dataclass, field

from duel2048.engine.board import Direction
from tools.bench import frames
from tools.bench.fixtures import Place
from tools.bench.report import Report
from tools.bench.rig import now
from tools.bench.wire import Wire

_INPUT = '{"type":"input","game":"%s","seq":%d,"actions":["%s"]}'
# With no script, this order keeps a board going for about 200 moves.
_HABIT: tuple[Direction, ...] = ("left", "down", "right", "up")


@dataclass
class Play:
    """What the players of a crowd share."""

    report: Report
    gap: float  # seconds from one move to the next; 0 is as soon as answered
    stop_at: float = math.inf  # no move falls due after this
    most_moves: float = math.inf  # in one game
    clocks_run_out: bool = False  # if so, `game_over` is no fault
    out_of_script: bool = False
    timer_delays: list[float] = field(default_factory=list)  # the driver's own share of the latency
    result_delays: list[float] = field(default_factory=list)  # from `ends_at` to the result, for each player


class Player(Wire):
    def __init__(self, play: Play, place: Place) -> None:
        self.play = play
        self.account, self.own, self.rival = place
        self.moving = False  # a move is due or in flight
        self.over = False
        self.legal: list[Direction] = []
        self._later = asyncio.get_running_loop().call_later

    def begin(self, at: float) -> None:
        """Paced players start at random points of the first gap, as real ones are not in step."""
        self.moving = True
        self._due = at + random.random() * self.play.gap
        self._move_when_due(now())

    def received(self, text: bytes) -> None:
        moment, frame = now(), frames.decode(text)
        if type(frame) is frames.Played:
            self._acknowledged(frame.game, moment)
        elif type(frame) is frames.Progress:
            if frame.duel == self.rival.duel:
                self.rival.see(frame.seq, moment)
        elif type(frame) is frames.DuelChanged:
            self.duel_changed(frame.duel, moment)
        elif type(frame) is frames.Error:
            self.moving = False
            if not (frame.code == "game_over" and self.play.clocks_run_out):
                self.play.report.fault(f"a move was refused: {frame.code}")

    def duel_changed(self, duel: frames.Duel, moment: float) -> None:
        if duel.id != self.own.duel or self.over:
            return
        self.rival.see(next(side.seq for side in duel.players if side.game == self.rival.game), moment)
        if duel.status in ("finished", "aborted"):
            self.over = True
            if duel.reason == "time" and duel.ends_at:
                self.play.result_delays.append(time.time() - duel.ends_at.timestamp())
            self.duel_ended(duel)

    def duel_ended(self, duel: frames.Duel) -> None:
        pass

    def _acknowledged(self, game: frames.Game, moment: float) -> None:
        track, gap = self.own, self.play.gap
        track.acknowledged.append(moment)
        track.score, self.legal = game.score, game.legal
        if game.seq != len(track.slides):
            self.play.report.fault("a reply had the wrong seq")
        if game.seq == len(track.script):
            self.play.out_of_script, self.moving = True, False
        elif game.legal and game.seq < self.play.most_moves:
            self._due = self._due + gap if gap else moment
            self._move_when_due(moment)
        else:
            self.moving = False

    def _move_when_due(self, moment: float) -> None:
        # A move that a slow answer held back is still timed from when it was due.
        if self._due <= moment:
            self._move(self._due)
        else:
            self._later(self._due - moment, self._wake)

    def _wake(self) -> None:
        moment = now()
        self.play.timer_delays.append(max(0, moment - self._due))
        self._move(min(moment, self._due))  # timers count milliseconds, so one can be early

    def _move(self, due: float) -> None:
        if self.over or due >= self.play.stop_at:
            self.moving = False
            return
        track = self.own
        done = len(track.slides)
        slide = track.script[done] if track.script else next(way for way in _HABIT if way in self.legal)
        track.slides.append(slide)
        track.due.append(due)
        self.send((_INPUT % (track.game, done + 1, slide)).encode())
