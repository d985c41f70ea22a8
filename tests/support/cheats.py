"""Games as a cheat or a person would play them."""

from functools import cache
from random import Random

from tools.cheats.playing import Play, play_out

SEED = bytes(32)


@cache
def slides_of(style, count, seed=SEED, lot=0, start=()):
    play = Play(style, seed, [0] * count, Random(lot))
    for direction in start:
        play.move(direction)
    play_out([play])
    return tuple(play.slides)
