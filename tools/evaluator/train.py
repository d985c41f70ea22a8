"""Train the evaluator's networks, and write their weights into the package: python -m tools.evaluator.train

It needs numba: pip install -c constraints.txt -e ".[train]"
"""

import argparse
import time

import numpy as np
from numpy.typing import NDArray

from duel2048.engine.evaluator.patterns import PATTERNS, POINTS_PER_WEIGHT
from tools.evaluator.learning import Learn, Round, learner

# At a steady rate, play soon stops getting better.
ROUNDS = {
    3: [
        Round(150_000, 0.1, 1, 0.3),
        Round(150_000, 0.05, 1, 0.3),
        Round(100_000, 0.025, 1, 0.3),
        Round(100_000, 0.01, 1, 0.3),
    ],
    4: [
        *[Round(10_000, 0.1)] * 2,
        Round(5000, 0.1, 3),
        *[Round(5000, 0.05, 3)] * 3,
        *[Round(10_000, 0.05, 3, 0.5)] * 3,
        Round(10_000, 0.025, 3, 0.5),
        *[Round(10_000, 0.025, 1, 0.3)] * 2,
        *[Round(10_000, 0.01, 1, 0.3)] * 4,
        *[Round(10_000, 0.005, 1, 0.3)] * 3,
        Round(10_000, 0.003, 0, 0.1),
        Round(10_000, 0.002, 0, 0.1),
        Round(10_000, 0.001, 0, 0.1),
    ],
}
# After its rounds 4x4 plays well, but the weights that it seldom needs lag far behind the rest, and it would call a
# harmless move on an untidy board a mistake. So it counts how often good play uses each weight, and then plays games
# with slips in which the rare weights do the learning.
POLISHED_SIZE = 4
COUNTING = Round(2000, 0.0)
POLISHING = Round(50_000, 1.0, with_slips=0.95)
LESSONS_PER_COUNT = 1000  # the counting round is short, and a weight that good play uses must stay as it is
FEWEST_LESSONS = 20  # so that no weight takes the whole of one game's error


def learn_to_play(learn: Learn, size: int, seed: int) -> NDArray[np.int16]:
    patterns = PATTERNS[size]
    weights = np.zeros(len(patterns.groups) * patterns.table_length, np.float32)
    for number, plan in enumerate(ROUNDS[size]):
        _report(size, plan, learn(weights, np.zeros(0, np.float32), plan, 1000 * seed + number))
    return _in_steps(weights)


def polish(learn: Learn, size: int, seed: int, steps: NDArray[np.int16]) -> NDArray[np.int16]:
    weights, visits = steps.astype(np.float32) * POINTS_PER_WEIGHT, np.ones(len(steps), np.float32)
    learn(weights, visits, COUNTING, 1000 * seed + 998)
    visits = (visits - 1) * LESSONS_PER_COUNT + FEWEST_LESSONS
    _report(size, POLISHING, learn(weights, visits, POLISHING, 1000 * seed + 999))
    return _in_steps(weights)


def _in_steps(weights: NDArray[np.float32]) -> NDArray[np.int16]:
    steps = np.rint(weights / POINTS_PER_WEIGHT)
    if np.abs(steps).max() > np.iinfo(np.int16).max:
        raise SystemExit("A weight does not fit in 16 bits: raise POINTS_PER_WEIGHT.")
    return steps.astype(np.int16)


def _report(size: int, plan: Round, results: NDArray[np.int64]) -> None:
    scores, boards = results.T
    best = (boards[:, None] >> np.arange(0, 64, 4) & 15).max(axis=1)
    powers = range(best.max() - 3, best.max() + 1)
    reached = ", ".join(f"{1 << power} in {(best >= power).mean():.2%}" for power in powers)
    print(f"Size {size}, {plan}: mean {scores.mean():.0f}, {reached}; {time.process_time():.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, choices=PATTERNS, help="only this size")
    parser.add_argument("--seed", type=int, default=2048, help="(default: %(default)s, as for the shipped weights)")
    options = parser.parse_args()
    for size in [options.size] if options.size else PATTERNS:
        learn = learner(PATTERNS[size])
        steps = learn_to_play(learn, size, options.seed)
        if size == POLISHED_SIZE:
            steps = polish(learn, size, options.seed, steps)
        np.savez_compressed(PATTERNS[size].path, weights=steps)


if __name__ == "__main__":
    main()
