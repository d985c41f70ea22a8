"""Spectators, in a process of their own: reading their frames would otherwise delay the players' answers."""

import asyncio
import os
import sys
from typing import NamedTuple

import msgspec
import uvloop

from tools.bench import frames
from tools.bench.rig import OPENING_AT_ONCE, now
from tools.bench.wire import Wire

FEED = "feed"
TIMED_ONE_IN = 20
NICENESS = 10  # real spectators take no time from the server's machine


class Sighting(NamedTuple):
    of: str  # a player, or on the feed a duel
    number: int  # the seq, or the version
    moment: float


class Tally(NamedTuple):
    frames: int
    latest: list[dict[str, int]]  # of each spectator: the seq by player, or on the feed the version by finished duel
    sightings: list[list[Sighting]]  # of each timed spectator


class Spectator(Wire):
    def __init__(self, timed: bool) -> None:
        self.timed, self.subscribed = timed, asyncio.Event()
        self.frames = 0
        self.latest: dict[str, int] = {}
        self.sightings: list[Sighting] = []

    def received(self, text: bytes) -> None:
        frame = frames.decode(text)
        if type(frame) is frames.Progress:
            self._see(frame.player, frame.seq)
        elif type(frame) is frames.Feed and frame.duel.status == "finished":
            self._see(frame.duel.id, frame.duel.version)
        elif type(frame) in (frames.DuelChanged, frames.Ok):
            self.subscribed.set()

    def _see(self, of: str, number: int) -> None:
        self.frames += 1
        self.latest[of] = number
        if self.timed:
            self.sightings.append(Sighting(of, number, now()))


async def _watch(port: int, subject: str, count: int) -> None:
    """Prints a line once all are watching, then a Tally for each line read, until its input is closed."""
    spectators = [Spectator(number % TIMED_ONE_IN == 0) for number in range(count)]
    wanted = {"feed": "duels"} if subject == FEED else {"duel": subject}
    turns = asyncio.Semaphore(OPENING_AT_ONCE)

    async def join(spectator: Spectator) -> None:
        async with turns:
            await spectator.open(port, None)
            spectator.send(msgspec.json.encode({"type": "subscribe"} | wanted))
            await spectator.subscribed.wait()

    await asyncio.gather(*map(join, spectators))
    os.nice(NICENESS)
    print("watching", flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        tally = Tally(
            sum(spectator.frames for spectator in spectators),
            [spectator.latest for spectator in spectators],
            [spectator.sightings for spectator in spectators if spectator.timed],
        )
        print(msgspec.json.encode(tally).decode(), flush=True)


if __name__ == "__main__":
    uvloop.run(_watch(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
