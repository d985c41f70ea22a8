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

TIMED_ONE_IN = 20
NICENESS = 10  # real spectators take no time from the server's machine


class Sighting(NamedTuple):
    player: str
    seq: int
    moment: float


class Tally(NamedTuple):
    frames: int
    last_seqs: list[dict[str, int]]  # of each spectator, by player
    sightings: list[list[Sighting]]  # of each timed spectator


class Spectator(Wire):
    def __init__(self, timed: bool) -> None:
        self.timed, self.subscribed = timed, asyncio.Event()
        self.frames = 0
        self.last_seqs: dict[str, int] = {}
        self.sightings: list[Sighting] = []

    def received(self, text: bytes) -> None:
        frame = frames.decode(text)
        if type(frame) is frames.Progress:
            self.frames += 1
            self.last_seqs[frame.player] = frame.seq
            if self.timed:
                self.sightings.append(Sighting(frame.player, frame.seq, now()))
        elif type(frame) is frames.DuelChanged:
            self.subscribed.set()


async def _watch(port: int, duel: str, count: int) -> None:
    """Prints a line once all are watching, then a Tally for each line read, until its input is closed."""
    spectators = [Spectator(number % TIMED_ONE_IN == 0) for number in range(count)]
    turns = asyncio.Semaphore(OPENING_AT_ONCE)

    async def join(spectator: Spectator) -> None:
        async with turns:
            await spectator.open(port, None)
            spectator.send(msgspec.json.encode({"type": "subscribe", "duel": duel}))
            await spectator.subscribed.wait()

    await asyncio.gather(*map(join, spectators))
    os.nice(NICENESS)
    print("watching", flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        tally = Tally(
            sum(spectator.frames for spectator in spectators),
            [spectator.last_seqs for spectator in spectators],
            [spectator.sightings for spectator in spectators if spectator.timed],
        )
        print(msgspec.json.encode(tally).decode(), flush=True)


if __name__ == "__main__":
    uvloop.run(_watch(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
