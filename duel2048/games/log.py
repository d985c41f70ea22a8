"""A game's inputs, packed six bytes each: a short tail in the game's row, and sealed chunks before it."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

from duel2048.engine.game import ACTIONS, Action
from duel2048.games.models import Chunk, Game

INPUT_BYTES = 6
TAIL_INPUTS = 128
INPUTS_PER_READ = 100_000

# Stored games depend on these numbers: the low three bits are the action, and the rest is the time.
_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}


class Input(NamedTuple):
    action: Action
    ms: int  # since the duel started or the solo game was created


def pack(action: Action, ms: int) -> bytes:
    return (ms << 3 | _NUMBERS[action]).to_bytes(INPUT_BYTES)


def unpack(packed: bytes) -> list[Input]:
    return list(map(Input, *columns(packed)))


def columns(packed: bytes) -> tuple[list[Action], list[int]]:
    """The actions, and their times."""
    numbers = [high << 32 | low for high, low in struct.iter_unpack(">HI", packed)]
    return [ACTIONS[number & 7] for number in numbers], [number >> 3 for number in numbers]


def is_full(tail: bytes, adding: int = 0) -> bool:
    return len(tail) // INPUT_BYTES + adding >= TAIL_INPUTS


def read(game: Game, first_seq: int = 1) -> list[Input]:
    """The inputs from `first_seq` up to the row's `seq`, even if the game has since moved on."""
    return unpack(read_packed(game, first_seq))


def read_packed(game: Game, first_seq: int = 1) -> bytes:
    packed = bytes(game.tail)
    sealed = game.seq - len(packed) // INPUT_BYTES
    if first_seq <= sealed:
        chunks = Chunk.objects.filter(game=game, last_seq__range=(first_seq, sealed)).order_by("last_seq")
        packed = b"".join([*chunks.values_list("inputs", flat=True), packed])
    return packed[len(packed) - (game.seq - first_seq + 1) * INPUT_BYTES :]


def read_some(game: Game, first_seq: int, count: int) -> list[Input]:
    """Up to `count` inputs from `first_seq` on, at a cost that does not grow with the game."""
    sealed = game.seq - len(game.tail) // INPUT_BYTES
    chunks = Chunk.objects.filter(game=game, last_seq__range=(first_seq, sealed)).order_by("last_seq")
    found = list(chunks.values_list("last_seq", "inputs")[: count // TAIL_INPUTS + 2])
    if not found or found[-1][0] == sealed:
        found.append((game.seq, game.tail))
    packed = b"".join(inputs for _, inputs in found)
    start = len(packed) - (found[-1][0] - first_seq + 1) * INPUT_BYTES
    return unpack(packed[start : start + count * INPUT_BYTES])


def read_many(games: Iterable[Game]) -> Iterator[tuple[Game, bytes]]:
    """Each game with all its inputs, packed. Short games share a query, and long ones are never held together."""
    batch: list[Game] = []
    inputs = 0
    for game in games:
        batch.append(game)
        inputs += max(game.seq, TAIL_INPUTS)
        if inputs >= INPUTS_PER_READ:
            yield from _read_together(batch)
            batch, inputs = [], 0
    yield from _read_together(batch)


def _read_together(games: list[Game]) -> Iterator[tuple[Game, bytes]]:
    chunks: dict[UUID, list[bytes]] = defaultdict(list)
    sealed = {game.id: game.seq - len(game.tail) // INPUT_BYTES for game in games}
    rows = Chunk.objects.filter(game__in=[key for key, seq in sealed.items() if seq]).order_by("game", "last_seq")
    for game_id, last_seq, inputs in rows.values_list("game", "last_seq", "inputs"):
        if last_seq <= sealed[game_id]:  # the game may have moved on since its row was read
            chunks[game_id].append(bytes(inputs))
    for game in games:
        yield game, b"".join([*chunks[game.id], game.tail])
