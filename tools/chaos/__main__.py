"""Clients duel on a throwaway stack while its parts are broken. Exits with 1 if anything was lost or is wrong."""

import argparse
import math
import secrets
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from duel2048.client.errors import ClientError
from tools.chaos import report
from tools.chaos.checker import check
from tools.chaos.run import Plan, run
from tools.chaos.sabotage import BUGS
from tools.chaos.schedule import KINDS
from tools.stack import MissingProgram, StackError, exit_on_sigterm

Number = TypeVar("Number", int, float)

VIOLATED, COULD_NOT_RUN, INTERRUPTED = 1, 2, 130
MOST_CLIENTS = 200  # they share one address, and stay within its limits


def between(kind: type[Number], low: float, high: float) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return value

    return number


def parse(arguments: Sequence[str] | None) -> Plan:
    parser = argparse.ArgumentParser(prog="make chaos", description=__doc__)

    def option(name: str, kind: Callable[[str], object], meaning: str) -> None:
        default = getattr(Plan, name.replace("-", "_"))
        parser.add_argument(f"--{name}", type=kind, default=default, metavar="N", help=f"{meaning} ({default})")

    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="of the schedule (random)")
    option("faults", between(int, 0, 100_000), "how many")
    option("clients", between(int, 2, MOST_CLIENTS), "how many")
    option("gap", between(float, 0.1, 60), "mean seconds between two faults")
    option("duel-seconds", between(int, 1, 180), "a duel's length")
    option("minutes", between(float, 0, math.inf), "begin no fault after this long")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS, help="deal only these faults")
    parser.add_argument("--sabotage", nargs="+", choices=BUGS, default=(), help="put these bugs into the server")
    parser.add_argument("--logs", type=Path, metavar="FOLDER", help="keep every part's log there")
    return Plan(**vars(parser.parse_args(arguments)))


def main(arguments: Sequence[str] | None = None) -> int:
    plan, say = parse(arguments), partial(print, flush=True)
    say(f"Seed {plan.seed}. Starting Postgres, Redis, two servers and two workers")
    try:
        done = run(plan, say)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (ClientError, MissingProgram, StackError) as error:
        print(error, file=sys.stderr)
        return COULD_NOT_RUN
    if len(done.struck) < plan.faults:
        say(f"Time ran out after {len(done.struck)} of {plan.faults} faults; --minutes allows more")
    violations = check(done.evidence)
    say("", *report.figures(done), "", *report.verdicts(violations), sep="\n")
    return VIOLATED if any(violations.values()) else 0


if __name__ == "__main__":
    exit_on_sigterm()
    sys.exit(main())
