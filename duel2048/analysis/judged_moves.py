"""An analysis's judged moves, packed ten bytes each: its parts, and then its tail."""

import struct
from collections.abc import Iterable, Iterator

from duel2048.analysis.models import Analysis
from duel2048.engine.analysis.models import Model
from duel2048.engine.analysis.results import Judged
from duel2048.engine.board import DIRECTIONS

PARTS_PER_READ = 8

_MOVE = struct.Struct(">IBBI")  # seq, action, best, loss
_BEST = (*DIRECTIONS, None)


def pack(moves: Iterable[Judged]) -> bytes:
    return b"".join(
        _MOVE.pack(move.seq, DIRECTIONS.index(move.action), _BEST.index(move.best), move.loss or 0) for move in moves
    )


def read(analysis: Analysis, model: Model, after_seq: int = 0) -> Iterator[Judged]:
    """Oldest first. Parts are fetched as they are reached."""
    for packed in _packed(analysis, after_seq):
        for seq, action, best, stored_loss in _MOVE.iter_unpack(packed):
            if seq > after_seq:
                loss = stored_loss if _BEST[best] else None
                yield Judged(seq, DIRECTIONS[action], _BEST[best], loss, model.judgement(loss))
                after_seq = seq  # if the game has gone on, a new part may repeat some of this row's tail


def _packed(analysis: Analysis, after_seq: int) -> Iterator[bytes]:
    parts = analysis.parts.filter(last_seq__lte=analysis.seq).order_by("last_seq")
    while True:
        found = list(parts.filter(last_seq__gt=after_seq)[:PARTS_PER_READ])
        yield from (bytes(part.moves) for part in found)
        if len(found) < PARTS_PER_READ:
            break
        after_seq = found[-1].last_seq
    yield bytes(analysis.tail)
