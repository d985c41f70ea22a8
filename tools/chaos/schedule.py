"""Which faults strike, and for how long. The same seed gives the same schedule."""

import random
from collections.abc import Container, Iterator
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["kill", "freeze", "restart", "wipe", "fill", "kill-beat", "cut", "strand"]

PARTS = ("server-0", "server-1", "worker-0", "worker-1", "postgres", "redis")
PROCESS_FAULTS: tuple[Kind, ...] = ("kill", "freeze", "restart")
LINE_FAULTS: tuple[Kind, ...] = ("cut", "strand")
# Dealt like cards, so that every round of this many faults has each of them.
DECK: tuple[tuple[Kind, str], ...] = (
    *((kind, part) for part in PARTS for kind in PROCESS_FAULTS),
    ("wipe", "redis"),
    ("wipe", "redis"),
    ("fill", "postgres"),
    ("fill", "postgres"),
    ("kill-beat", "worker-0"),
    ("kill-beat", "worker-1"),
    *((kind, line) for line in ("sockets", "requests") for kind in LINE_FAULTS),
)
KINDS = tuple(dict.fromkeys(kind for kind, _ in DECK))
INSTANT = ("restart", "wipe", "kill-beat")
# Outlasts the clients' heartbeat and Postgres's patience with an idle transaction.
LONG_FREEZE_SECONDS = 12
LONG_FREEZE_CHANCE = 0.1
LEAST_FULL_SECONDS = 1  # Postgres goes on for a while in the room that its files have


class Fault(NamedTuple):
    kind: Kind
    target: str
    after: float  # seconds since the last fault began
    seconds: float  # how long the target is left broken


def deal(seed: int, count: int, gap: float, kinds: Container[str] = KINDS) -> list[Fault]:
    """`gap` is the mean time between two faults. They often overlap."""
    return list(islice((fault for fault in _endless(random.Random(seed), gap) if fault.kind in kinds), count))


def _endless(chance: random.Random, gap: float) -> Iterator[Fault]:
    while True:
        for kind, target in chance.sample(DECK, len(DECK)):
            long = kind == "freeze" and chance.random() < LONG_FREEZE_CHANCE
            seconds = LONG_FREEZE_SECONDS if long else gap * chance.uniform(0.1, 3)
            if kind == "fill":
                seconds += LEAST_FULL_SECONDS
            yield Fault(kind, target, gap * chance.uniform(0.2, 1.8), 0 if kind in INSTANT else seconds)
