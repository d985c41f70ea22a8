"""Load a throwaway stack over loopback, and print its figures beside their targets.

With no scenario, it runs them all. It exits with 1 if a move is lost or the server misbehaves;
a missed target is only printed.
"""

import argparse
import asyncio
import json
import math
import os
import resource
import secrets
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import django
import uvloop

from tools.bench import medians
from tools.bench.catalogue import SCENARIOS, SIZES
from tools.bench.report import BenchError, print_table
from tools.bench.rig import Rig
from tools.bench.versions import WORKING_TREE, install
from tools.stack import Cluster, Deployment, Embedded, MissingProgram, StackError, exit_on_sigterm
from tools.stack.process import clean_environment

# All the load comes from one address, flat out is far above the pace, and a refusal would lighten the load.
SETTINGS = {
    "DUEL2048_PACE": "0",
    "DUEL2048_RATE_LIMITS": "off",
    "DUEL2048_FULL_AT_MS": "0",
    "DUEL2048_METRICS_TOKEN": secrets.token_hex(16),
}
PY_SPY_OPTIONS = "--format raw --gil --nonblocking --rate 200"
RUNS_TO_COMPARE = 3


def main() -> int:
    exit_on_sigterm()
    if sys.argv[1:2] == ["boards"]:
        del sys.argv[1]  # it has options and a stack of its own
        return import_module("tools.bench.boards").main() or 0
    options = _parser().parse_args()
    try:
        if not options.scenario:
            return _run_all()
        return _run_often(options) if options.before or options.runs else _run(options)
    except (BenchError, MissingProgram, StackError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.set_defaults(embedded=False)
    commands = parser.add_subparsers(dest="scenario", metavar="SCENARIO")
    for name, scenario in SCENARIOS.items():
        add = commands.add_parser(
            name,
            help=scenario.summary,
            description=scenario.summary,
            formatter_class=argparse.ArgumentDefaultsHelpFormatter,
        ).add_argument
        for size, default in scenario.sizes.items():
            add(f"--{size.replace('_', '-')}", type=_positive(type(default)), default=default, help=SIZES[size])
        add("--workers", type=_positive(int), default=scenario.workers, help="server processes")
        if scenario.can_embed:
            add("--embedded", action="store_true", help="on SQLite, with no Postgres, Redis or worker")
        add("--before", metavar="COMMIT", help="install this commit beside, run the two in turn, and compare them")
        add("--runs", type=_positive(int), help=f"run this often and give medians; {RUNS_TO_COMPARE} with --before")
        add("--save", type=Path, metavar="FILE", help="write the rows of a single run as JSON")
        add("--limit", type=_positive(float), default=600, help="give up after this many seconds")
        add("--profile", type=Path, metavar="FOLDER", help="record each timed part of the server with py-spy")
        add("--py-spy", default=PY_SPY_OPTIONS, metavar="OPTIONS", help="for `py-spy record`")
    commands.add_parser("boards", help="leaderboard pages and ranks, as a board grows")
    return parser


def _positive(kind: type[float]) -> Callable[[str], float]:
    def positive_number(text: str) -> float:
        if not 0 < kind(text) < math.inf:
            raise ValueError(text)
        return kind(text)

    return positive_number


def _run_all() -> int:
    if failed := [name for name in [*SCENARIOS, "boards"] if WORKING_TREE.bench(name)]:
        raise BenchError(f"these failed: {', '.join(failed)}.")
    return 0


def _run_often(options: argparse.Namespace) -> int:
    if options.profile or options.save:
        raise BenchError("--profile and --save are for a single run; leave out --before and --runs.")
    names = [*SCENARIOS[options.scenario].sizes, "workers", "limit"]
    arguments = [options.scenario, *(f"--{name.replace('_', '-')}={getattr(options, name)}" for name in names)]
    arguments += ["--embedded"] if options.embedded else []
    versions = [install(options.before), WORKING_TREE] if options.before else [WORKING_TREE]
    runs = [[version.measure(*arguments) for version in versions] for _ in range(options.runs or RUNS_TO_COMPARE)]
    print(f"\n{options.scenario}: the median of {len(runs)} run{'s' * (len(runs) > 1)}")
    columns = ["Measure", *(version.name for version in versions), *["Ratio"] * bool(options.before), "Target"]
    print_table(columns, medians.summarise([[rows for rows, _ in run] for run in runs]))
    if failed := {version.name for run in runs for version, (_, faulty) in zip(versions, run, strict=True) if faulty}:
        raise BenchError(f"there were faults on {' and '.join(sorted(failed))}, as told above.")
    return 0


def _run(options: argparse.Namespace) -> int:
    scenario = SCENARIOS[options.scenario]
    sizes = {size: getattr(options, size) for size in scenario.sizes}
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 1 << 20), most_files))
    print(f"\n{options.scenario}: {scenario.summary}")
    print(", ".join(f"{name} {value:g}" for name, value in (sizes | {"workers": options.workers}).items()))
    with _stack_for(options) as stack:
        print(f"The server is at {stack.url}, with pid {stack.servers[0].pid}", flush=True)
        _set_up_django(stack)
        try:
            module = import_module(f"tools.bench.scenarios.{options.scenario.replace('-', '_')}")
        except ImportError as error:
            raise BenchError(f"this version of duel2048 cannot run `{options.scenario}`: {error}") from None
        rig = Rig(stack, options.scenario, options.profile, options.py_spy)
        try:
            uvloop.run(asyncio.wait_for(module.run(rig, **sizes), options.limit))
        except TimeoutError:
            rig.report.fault(f"not done in {options.limit:g} s; pass smaller sizes or a higher --limit")
        except (BenchError, OSError, EOFError) as error:
            rig.report.fault(str(error))
        rig.report.show()
        if options.save:
            options.save.write_text(json.dumps(rig.report.rows))
        if rig.report.faults:
            print(stack.logs(20), file=sys.stderr)
        return int(bool(rig.report.faults))


def _stack_for(options: argparse.Namespace) -> Deployment:
    serve_args = ["--workers", str(options.workers)]
    scenario = SCENARIOS[options.scenario]
    env = {name: value for name, value in SETTINGS.items() if name not in scenario.restores}
    if "length" in scenario.sizes:
        env["DUEL2048_DUEL_SECONDS"] = str(options.length)
    if options.embedded:
        print("Starting duel2048 on SQLite", flush=True)
        return Embedded(env, serve_args=serve_args)
    print("Starting Postgres (fsync on), Redis and duel2048", flush=True)
    return Cluster(1, int(scenario.needs_worker), env, fsync=True, serve_args=serve_args)


def _set_up_django(stack: Deployment) -> None:
    """On the stack's database, whatever our own environment names."""
    for name in os.environ.keys() - clean_environment().keys():
        del os.environ[name]
    os.environ.update(stack.env, DJANGO_SETTINGS_MODULE="duel2048.settings")
    django.setup()


if __name__ == "__main__":
    sys.exit(main())
