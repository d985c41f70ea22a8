"""Load a throwaway stack over loopback, and print its figures beside their targets.

With no scenario, it runs them all. It exits with 1 if a move is lost or the server misbehaves;
a missed target is only printed.
"""

import argparse
import asyncio
import math
import os
import resource
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import django
import uvloop

from tools.bench.catalogue import SCENARIOS, SIZES
from tools.bench.report import BenchError
from tools.bench.rig import Rig
from tools.stack import Cluster, MissingProgram, StackError, exit_on_sigterm
from tools.stack.process import clean_environment

# All the load comes from one address, and flat out is far above the pace.
SETTINGS = {"DUEL2048_PACE": "0", "DUEL2048_RATE_LIMITS": "off"}
PY_SPY_OPTIONS = "--format raw --gil --nonblocking --rate 200"


def main() -> int:
    exit_on_sigterm()
    if sys.argv[1:2] == ["boards"]:
        del sys.argv[1]  # it has options and a stack of its own
        return import_module("tools.bench.boards").main() or 0
    options = _parser().parse_args()
    try:
        return _run(options) if options.scenario else _run_all()
    except (BenchError, MissingProgram, StackError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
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
        add("--workers", type=_positive(int), default=1, help="server processes")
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
    """Each in a process of its own, since Django binds a process to one database."""
    failed = []
    for name in [*SCENARIOS, "boards"]:
        with subprocess.Popen([sys.executable, "-m", "tools.bench", name], process_group=0) as child:
            try:
                if child.wait():
                    failed.append(name)
            finally:
                child.terminate()  # not a kill, so that it takes its stack down
                child.wait()
    if failed:
        raise BenchError(f"these failed: {', '.join(failed)}.")
    return 0


def _run(options: argparse.Namespace) -> int:
    scenario = SCENARIOS[options.scenario]
    sizes = {size: getattr(options, size) for size in scenario.sizes}
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 1 << 20), most_files))
    print(f"\n{options.scenario}: {scenario.summary}")
    print(", ".join(f"{name} {value:g}" for name, value in (sizes | {"workers": options.workers}).items()))
    print("Starting Postgres (fsync on), Redis and duel2048", flush=True)
    serve_args = ["--workers", str(options.workers)]
    with Cluster(1, int(scenario.needs_worker), SETTINGS, fsync=True, serve_args=serve_args) as cluster:
        print(f"The server is at {cluster.url}, with pid {cluster.servers[0].pid}", flush=True)
        _set_up_django(cluster)
        module = import_module(f"tools.bench.scenarios.{options.scenario.replace('-', '_')}")
        rig = Rig(cluster, options.scenario, options.profile, options.py_spy)
        try:
            uvloop.run(asyncio.wait_for(module.run(rig, **sizes), options.limit))
        except TimeoutError:
            rig.report.fault(f"not done in {options.limit:g} s; pass smaller sizes or a higher --limit")
        except (BenchError, OSError, EOFError) as error:
            rig.report.fault(str(error))
        rig.report.show()
        if rig.report.faults:
            print(cluster.logs(20), file=sys.stderr)
        return int(bool(rig.report.faults))


def _set_up_django(cluster: Cluster) -> None:
    """On the cluster's database, whatever our own environment names."""
    for name in os.environ.keys() - clean_environment().keys():
        del os.environ[name]
    os.environ.update(cluster.env, DJANGO_SETTINGS_MODULE="duel2048.settings")
    django.setup()


if __name__ == "__main__":
    sys.exit(main())
