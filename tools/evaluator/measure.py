"""Measure the evaluator and the analysis, on the engine's own tiles: python -m tools.evaluator.measure [PART...]

Every part is seeded. Times are CPU times, so other work on the machine changes them little.
"""

import argparse
import random
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from itertools import pairwise
from typing import cast

from duel2048.engine import tiles
from duel2048.engine.analysis.agreement import agrees
from duel2048.engine.analysis.games import analyse, totals_of
from duel2048.engine.analysis.models import model_for
from duel2048.engine.analysis.results import Move
from duel2048.engine.board import DIRECTIONS, SIZES, Board, Direction, best_tile, is_stuck, slide
from duel2048.engine.evaluator.batches import batch_of
from duel2048.engine.evaluator.lookahead import evaluate, evaluator_for, slide_values
from duel2048.engine.evaluator.patterns import PATTERNS
from duel2048.engine.game import Action, new_game, play
from duel2048.engine.modes import MODES
from duel2048.engine.replay import Replay, playback
from duel2048.engine.rules import usual_rules
from duel2048.engine.strategies import LEVELS, Level, choose
from tools.strength import run_house

LONGEST_GAME = 300_000

_MEMORY = """
import psutil
from duel2048.engine import strategies
before = psutil.Process().memory_info().rss
for size in (3, 4):
    strategies.choose("master", bytes([1, 1] + [0] * (size * size - 2)))
print((psutil.Process().memory_info().rss - before) / 1e6)
"""


def _seed(name: str) -> bytes:
    return sha256(f"evaluator {name}".encode()).digest()


def _play_together(size: int, games: int, depth: int, until: int | None = None) -> list[tuple[int, int]]:
    """The score and best tile of games that are played side by side, to their end or to the tile `until`."""
    seeds = [_seed(f"{size} {number}") for number in range(games)]
    boards, scores = [tiles.opening(seed, size)[0] for seed in seeds], [0] * games
    playing, next_tile = list(range(games)), tiles.OPENING_TILES
    while playing:
        values = slide_values(evaluator_for(size), batch_of([boards[game] for game in playing]), depth)
        for game, way in zip(playing, values.argmax(axis=0).tolist(), strict=True):
            slid, gained = slide(boards[game], DIRECTIONS[way])
            boards[game] = tiles.add_tile(slid, tiles.draw(seeds[game], next_tile, slid))
            scores[game] += gained
        next_tile += 1
        playing = [game for game in playing if not is_stuck(boards[game]) and best_tile(boards[game]) != until]
    return list(zip(scores, map(best_tile, boards), strict=True))


def _reached(results: list[tuple[int, int]], *goals: int) -> str:
    return ", ".join(f"{goal} in {sum(tile >= goal for _, tile in results) / len(results):.1%}" for goal in goals)


def strength() -> None:
    for size, goals in {4: (2048, 4096, 8192, 16384), 3: (256, 512, 1024)}.items():
        results = _play_together(size, 1000, depth=0)
        mean = statistics.mean(score for score, _ in results)
        print(f"Size {size}, no search, 1,000 games: mean {mean:,.0f}, {_reached(results, *goals)}")


def search() -> None:
    for size in (4, 3):
        goal = usual_rules(size).goal
        print(f"Size {size}, one tile deep, 200 games: {_reached(_play_together(size, 200, 1, until=goal), goal)}")


def weights() -> None:
    stored = sum(patterns.path.stat().st_size for patterns in PATTERNS.values())
    loaded = float(subprocess.run([sys.executable, "-c", _MEMORY], capture_output=True, check=True).stdout)
    print(f"Weights: {stored / 1e6:.2f} MB in the package; {loaded:.0f} MB of memory for both, with NumPy itself")


def _game(name: str, size: int, pick: Callable[[Board], Direction], most_moves: int) -> Replay:
    """It plays on past the goal."""
    game, actions = new_game(_seed(name), rules=usual_rules(size)), list[Action]()
    while game.status != "finished" and game.moves < most_moves:
        actions.append("continue" if game.status == "paused" else pick(game.board))
        game = play(game, actions[-1])[0]
    return Replay(game.seed, tiles.commitment(game.seed), tuple(actions), game.score, game.board, rules=game.rules)


def _game_at(level: Level, size: int, number: int, most_moves: int, *, hurried: bool = False) -> Replay:
    name = f"{level} {size} {number}"
    lots = random.Random(name)
    return _game(name, size, lambda board: choose(level, board, lots.choice, hurried=hurried), most_moves)


def _cpu_seconds(replay: Replay) -> float:
    started = time.process_time()
    analyse(replay)
    return time.process_time() - started


def speed() -> None:
    for size in (4, 5, 6, 8):
        replay = _game_at("master" if size in PATTERNS else "casual", size, 0, 1000)
        seconds = statistics.median(_cpu_seconds(replay) for _ in range(3))
        print(f"Size {size}, {len(replay.actions):,} inputs: {seconds:.2f} s of CPU")


def long_game() -> None:
    """Only the largest board has room for so many moves."""
    for moves in (LONGEST_GAME // 10, LONGEST_GAME):
        replay = _game_at("casual", 8, 0, moves)
        seconds, peak = _cpu_seconds(replay), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"Size 8, {len(replay.actions):,} inputs: {seconds:.1f} s of CPU; the process's peak is {peak:.0f} MB")


def house() -> None:
    for mode in MODES:
        for level in ("expert", "master"):
            runs = [run_house(level, number, mode) for number in range(10)]
            each_ms = sum(run.cpu_ms for run in runs) / sum(run.game.moves for run in runs)
            print(f"{mode}, {level}: {each_ms:.3f} ms of CPU a move, {sum(run.game.won for run in runs)} goals in 10")


def luck() -> None:
    """Games stop at 150 moves unless they are stuck sooner, as a short duel would. The players are in a hurry."""
    found: dict[int, list[float]] = {size: [] for size in SIZES}
    for number in range(1000):
        level, size = LEVELS[number % len(LEVELS)], SIZES[number % len(SIZES)]
        total = totals_of(_game_at(level, size, number, 150, hurried=True)).luck
        assert total is not None
        found[size].append(total.deviations)
    every = [value for values in found.values() for value in values]
    for name, values in {**{f"size {size}": found[size] for size in SIZES}, "all": every}.items():
        mean, deviation = statistics.mean(values), statistics.stdev(values)
        print(f"Luck, {name}, {len(values)} games: mean {mean:+.3f}, deviation {deviation:.3f}, most {max(values):.1f}")


def accuracy() -> None:
    for size in PATTERNS:
        for level in ("beginner", "casual", "strong", "master"):
            found = [analyse(_game_at(level, size, number, 600)) for number in range(15)]
            moves = sum(analysis.moves for analysis in found)
            errors = Counter[str]()
            for analysis in found:
                errors.update(
                    inaccuracies=analysis.inaccuracies, mistakes=analysis.mistakes, blunders=analysis.blunders
                )
            rates = ", ".join(f"{100 * count / moves:.1f} {name}" for name, count in errors.items())
            median = statistics.median(analysis.accuracy or 0 for analysis in found)
            print(f"{model_for(size).name}, {level}, 15 games: median accuracy {median}; in 100 moves, {rates}")


def agreement() -> None:
    """A player who is better than `master`, and thinks as it does, shows how much agreement skill alone brings."""

    def deeper(board: Board) -> Direction:
        values = evaluate(board, depth=2)
        return max(values, key=values.__getitem__)

    moves = [
        Move(step.seq, before.board, before.score, cast(Direction, step.action), step.spawn)
        for number in range(3)
        for (before, _), (_, step) in pairwise(playback(_game(f"deeper {number}", 4, deeper, 900)))
        if step and step.spawn
    ]
    agreed = agrees("master", moves)
    print(f"The network, two tiles deep, makes master's move in {statistics.mean(agreed):.0%} of {len(agreed):,}")


PARTS = {
    part.__name__: part for part in (strength, search, weights, speed, long_game, house, luck, accuracy, agreement)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    names = parser.parse_args().parts or PARTS
    if unknown := set(names) - PARTS.keys():
        parser.error(f"there is no part called {min(unknown)}")
    for name in names:
        PARTS[name]()


if __name__ == "__main__":
    main()
