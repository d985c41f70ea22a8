"""A game's inputs, packed six bytes each: a short tail in the game's row, and sealed chunks before it."""

from typing import NamedTuple

from duel2048.engine.game import ACTIONS, Action
from duel2048.games.models import Chunk, Game

INPUT_BYTES = 6
TAIL_INPUTS = 128

# Stored games depend on these numbers: the low three bits are the action, and the rest is the time.
_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}


class Input(NamedTuple):
    action: Action
    ms: int  # since the duel started or the solo game was created


def pack(action: Action, ms: int) -> bytes:
    return (ms << 3 | _NUMBERS[action]).to_bytes(INPUT_BYTES)


def unpack(packed: bytes) -> list[Input]:
    numbers = (int.from_bytes(packed[at : at + INPUT_BYTES]) for at in range(0, len(packed), INPUT_BYTES))
    return [Input(ACTIONS[number & 7], number >> 3) for number in numbers]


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
