"""`duel2048 compare`: two strategies on the same seeds, with no server."""

import math
import multiprocessing
import os
import signal
import statistics
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from rich.console import Console
from rich.progress import Progress

from duel2048.client import loading, offline
from duel2048.client.command import INTERRUPTED, Parser, parse_count
from duel2048.client.offline import Run
from duel2048.client.strategies import STRENGTHS
from duel2048.client.wording import one_line
from duel2048.engine.modes import CLASSIC, MODES

MOST_SEEDS = 100_000
_Z = statistics.NormalDist().inv_cdf(0.975)


class Failed(Exception):
    """A strategy raised. Only text comes back from a worker, as its own exception may not survive the trip."""


def main(argv: list[str]) -> int:
    parser = Parser("duel2048 compare", description="Play two strategies on the same seeds, with no server.")
    add = parser.add_argument
    add("first", metavar="A", help=f"{', '.join(STRENGTHS)}, or file.py:function")
    add("second", metavar="B", help="the same")
    add("--seeds", metavar="N", type=parse_count, default=100, help="how many duels (default: %(default)s)")
    add("--mode", choices=MODES, default=CLASSIC, help="default: %(default)s")
    add("--jobs", metavar="N", type=parse_count, default=_cores(), help="at most N processes (default: one to a core)")
    options = parser.parse_args(argv)
    if options.seeds > MOST_SEEDS:
        parser.error(f"argument --seeds: the most is {MOST_SEEDS}")
    names = options.first, options.second
    try:
        for name in names:
            loading.load(name)
        duels = _play_all(names, options.seeds, options.mode, min(options.jobs, options.seeds, _cores()))
    except loading.NoStrategy as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except (Failed, BrokenExecutor) as error:
        cause = error if isinstance(error, Failed) else "A strategy's process died."
        print(f"{parser.prog}: {one_line(cause)}", file=sys.stderr)
        return 1
    print(report(names, duels))
    return 0


def report(names: Sequence[str], duels: Sequence[Sequence[Run]]) -> str:
    winners, width = [offline.winner(*duel) for duel in duels], max(map(len, names))
    lines = [f"{'':{width}}    Wins  Built {duels[0][0].game.rules.goal:<4}  Median score  CPU a move"]
    for side, name in enumerate(names):
        runs = [duel[side] for duel in duels]
        goals, median = sum(run.game.won for run in runs), statistics.median(run.game.score for run in runs)
        cpu_ms = sum(run.cpu_ms for run in runs) / max(1, sum(run.game.moves for run in runs))
        lines.append(f"{name:{width}}  {winners.count(side):6}  {goals:10}  {median:12,.0f}  {cpu_ms:7.2f} ms")
    share = (winners.count(0) + winners.count(None) / 2) / len(duels)
    low, high = interval(share, len(duels))
    verdict = "Too close to call." if low <= 0.5 <= high else f"{names[share < 0.5]} is stronger."
    return "\n".join([
        *lines,
        f"Duels: {len(duels)}. Draws: {winners.count(None)}.",
        f"{names[0]} takes {share:.0%} of the points (95% confidence interval: {low:.0%} to {high:.0%}). {verdict}",
    ])  # fmt: skip


def interval(share: float, count: int) -> tuple[float, float]:
    """Wilson's, which stays honest near 0 and 1.

    >>> [round(end, 3) for end in interval(0.5, 100) + interval(1, 10)]
    [0.404, 0.596, 0.722, 1.0]
    """
    middle = share * count + _Z**2 / 2
    reach = _Z * math.sqrt(count * share * (1 - share) + _Z**2 / 4)
    return max(0.0, (middle - reach) / (count + _Z**2)), min(1.0, (middle + reach) / (count + _Z**2))


def _play_all(names: Sequence[str], seeds: int, mode: str, jobs: int) -> list[list[Run]]:
    console, others = Console(stderr=True), set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            # Not `map`: it cancels futures, and Python 3.11 then prints a traceback when the workers are ended.
            duels = [pool.submit(_play_seed, names, mode, number) for number in range(seeds)]
            with Progress(console=console, transient=True, disable=not sys.stderr.isatty()) as bar:
                return [duel.result() for duel in bar.track(duels, description="Playing")]
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:  # or the pool would wait for their games
                worker.terminate()
            raise


def _play_seed(names: Sequence[str], mode: str, number: int) -> list[Run]:
    runs = []
    for name in names:
        try:
            runs.append(offline.run(loading.load(name), number, mode))
        except (Exception, SystemExit) as error:
            raise Failed(f"{name} failed on seed {number}: {loading.describe(error)}") from None
    return runs


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
