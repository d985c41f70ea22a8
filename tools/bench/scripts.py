"""Long games worked out in advance, so that the driver need not think and no board sticks while it is timed."""

import hashlib
from functools import cache
from itertools import count
from typing import NamedTuple

from duel2048.engine import tiles
from duel2048.engine.board import Board, Direction, legal_slides, slide

MOVES = 900  # three minutes at five a second, and a few short of what 2048 takes
SCRIPTS = 4
BEAM = 12


class Script(NamedTuple):
    seed: bytes
    slides: tuple[Direction, ...]


@cache
def scripts() -> list[Script]:
    """The same ones on every run."""
    found: list[Script] = []
    seeds = (hashlib.sha256(b"%d" % number).digest() for number in count())
    while len(found) < SCRIPTS:
        if slides := _search(seed := next(seeds)):
            found.append(Script(seed, slides))
    return found


def _search(seed: bytes) -> tuple[Direction, ...] | None:
    """With the tiles known, it is enough to keep the few emptiest boards at each move."""
    beam: dict[Board, tuple[Direction, ...]] = {tiles.opening(seed)[0]: ()}
    for number in range(tiles.OPENING_TILES, tiles.OPENING_TILES + MOVES):
        slid = {slide(board, way)[0]: (board, way) for board in beam for way in legal_slides(board)}
        emptiest = sorted(slid, key=lambda board: -board.count(0))[:BEAM]
        beam = {
            tiles.add_tile(board, tiles.draw(seed, number, board)): (*beam[slid[board][0]], slid[board][1])
            for board in emptiest
        }
    return next((slides for board, slides in beam.items() if legal_slides(board)), None)
