"""How often a built-in bot builds the goal inside a duel's time: python -m tools.strength"""

import argparse
import statistics
import time

from duel2048.client.offline import Run, game_on, run
from duel2048.client.strategies import STRENGTHS
from duel2048.engine import house
from duel2048.engine.game import play
from duel2048.engine.modes import CLASSIC, MODES
from duel2048.engine.strategies import Level


def run_house(level: Level, number: int, mode: str = CLASSIC) -> Run:
    """As `run`, for the house, at its own pace."""
    game, clock_ms, started = game_on(number, mode), 0, time.process_time()
    while game.status == "active":
        lot = f"{number} {game.seq}"
        clock_ms += house.wait_ms(level, game.board, lot)
        if clock_ms >= 1000 * (game.rules.seconds or 0):
            break
        game = play(game, house.slide(level, game.board, lot))[0]
    return Run(game, clock_ms, (time.process_time() - started) * 1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strength", choices=STRENGTHS, default="expert")
    parser.add_argument("--house", action="store_true", help="measure the house at that strength instead")
    parser.add_argument("--mode", choices=MODES, default=CLASSIC)
    parser.add_argument("--seeds", type=int, default=50, help="how many (default: %(default)s)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first seed")
    options = parser.parse_args()
    runs = []
    for number in range(options.first, options.first + options.seeds):
        if options.house:
            result = run_house(options.strength, number, options.mode)
        else:
            result = run(STRENGTHS[options.strength], number, options.mode)
        game, clock_ms, cpu_ms = result
        runs.append(result)
        print(
            f"seed {number}: {'' if game.won else 'no '}{game.rules.goal}, score {game.score}, {game.moves} moves, "
            f"{clock_ms / 1000:.1f} s on the clock, {cpu_ms / 1000:.2f} s of CPU",
            flush=True,
        )
    print(
        f"{options.strength}: the goal in {sum(run.game.won for run in runs)} of {len(runs)}, "
        f"median score {statistics.median(run.game.score for run in runs):.0f}, "
        f"{sum(run.cpu_ms for run in runs) / sum(run.game.moves for run in runs):.2f} ms of CPU a move"
    )


if __name__ == "__main__":
    main()
