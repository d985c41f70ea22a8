"""Which faults strike, and when. The same seed gives the same schedule."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["kill", "freeze", "restart", "wipe", "cut", "strand"]

PARTS = ("server-0", "server-1", "worker-0", "worker-1", "postgres", "redis")
PROCESS_FAULTS: tuple[Kind, ...] = ("kill", "freeze", "restart")
LINE_FAULTS: tuple[Kind, ...] = ("cut", "strand")
# Dealt like cards, so that every round of this many faults has each of them.
DECK: tuple[tuple[Kind, str], ...] = (
    *((kind, part) for part in PARTS for kind in PROCESS_FAULTS),
    ("wipe", "redis"),
    ("wipe", "redis"),
    *((kind, line) for line in ("sockets", "requests") for kind in LINE_FAULTS),
)
# Outlasts the clients' heartbeat and a frozen server's locks.
LONG_FREEZE_SECONDS = 12
LONG_FREEZE_CHANCE = 0.15


class Fault(NamedTuple):
    kind: Kind
    target: str
    after: float  # seconds since the last fault began
    seconds: float  # how long the target is left broken


def deal(seed: int, count: int, gap: float) -> list[Fault]:
    """`gap` is the mean time between two faults. They often overlap."""
    return list(islice(_endless(random.Random(seed), gap), count))


def _endless(chance: random.Random, gap: float) -> Iterator[Fault]:
    while True:
        for kind, target in chance.sample(DECK, len(DECK)):
            long = kind == "freeze" and chance.random() < LONG_FREEZE_CHANCE
            seconds = LONG_FREEZE_SECONDS if long else gap * chance.uniform(0.1, 3)
            yield Fault(kind, target, gap * chance.uniform(0.2, 1.8), 0 if kind in ("restart", "wipe") else seconds)
