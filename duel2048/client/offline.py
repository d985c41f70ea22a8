"""One side of a duel, played with no server.

A move costs the CPU time that the strategy took over it, and waits for the pace rule, so that other work on the
machine does not change the answer.
"""

import hashlib
import random
import time
from typing import NamedTuple

from duel2048.client.board import Board
from duel2048.client.strategies import Strategy, ask
from duel2048.engine.board import to_rows
from duel2048.engine.duel import judge, pace_wait_ms
from duel2048.engine.game import Game, new_game, play
from duel2048.engine.modes import CLASSIC, modes

PACE = 20  # a server's default


class Run(NamedTuple):
    game: Game
    clock_ms: float
    cpu_ms: float


def game_on(number: int, mode: str) -> Game:
    return new_game(hashlib.sha256(f"strength {number}".encode()).digest(), in_duel=True, rules=modes()[mode])


def run(strategy: Strategy, number: int, mode: str = CLASSIC) -> Run:
    """Play seed `number` until it wins, sticks or runs out of time."""
    random.seed(number)
    game = game_on(number, mode)
    clock_ms = cpu_ms = 0.0
    while game.status == "active":
        started = time.process_time()
        direction = ask(strategy, Board(to_rows(game.board)))
        thought_ms = (time.process_time() - started) * 1000
        cpu_ms += thought_ms
        clock_ms += thought_ms
        clock_ms += pace_wait_ms(game.seq + 1, int(clock_ms), PACE)
        if clock_ms >= 1000 * (game.rules.seconds or 0):
            break
        game = play(game, direction)[0]
    return Run(game, clock_ms, cpu_ms)


def winner(first: Run, second: Run) -> int | None:
    """0 or 1, as if the two had been one duel; None for a draw."""
    if first.game.won and second.game.won:
        lead_ms = int(second.clock_ms) - int(first.clock_ms)
        return int(lead_ms < 0) if lead_ms else None
    verdict = judge(first.game, second.game, out_of_time=True)
    return verdict.winner if verdict else None
