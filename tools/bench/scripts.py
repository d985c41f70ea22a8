"""Long games worked out in advance, so that the driver need not think and no board sticks while it is timed.

With `--before` this runs on an earlier commit's engine, so it uses only what the first release had.
"""

import hashlib
from functools import cache
from itertools import count
from typing import NamedTuple

from duel2048.engine.board import Direction, legal_slides, slide
from duel2048.engine.game import Game, new_game, play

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
    beam: dict[Game, tuple[Direction, ...]] = {new_game(seed): ()}
    for _ in range(MOVES):
        slid = {slide(game.board, way)[0]: (game, way) for game in beam for way in legal_slides(game.board)}
        emptiest = [slid[board] for board in sorted(slid, key=lambda board: -board.count(0))[:BEAM]]
        beam = {play(game, way)[0]._replace(history=()): (*beam[game], way) for game, way in emptiest}
    return next((slides for game, slides in beam.items() if legal_slides(game.board)), None)
