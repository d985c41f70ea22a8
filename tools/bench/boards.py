"""Time a leaderboard's pages and the recording of results, with 1,000 players on it and then with many more."""

import argparse
import os
import sys

import django

from tools.bench.report import Report
from tools.stack import Cluster, MissingProgram, StackError, exit_on_sigterm


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench boards", description=__doc__)
    parser.add_argument("--players", type=int, default=1_000_000, help="on the board at its largest")
    parser.add_argument("--admin", action="store_true", help="give each list of the admin as many rows, and time it")
    options = parser.parse_args()
    if not 2000 <= options.players <= 10_000_000:
        parser.error("--players must be from 2,000 to 10,000,000")
    exit_on_sigterm()
    print(f"\nboards: {__doc__}\nStarting Postgres (fsync on), Redis and duel2048", flush=True)
    report = Report()
    try:
        with Cluster(1, 0, {"DUEL2048_RATE_LIMITS": "off"}, fsync=True) as cluster:
            os.environ.update(cluster.env, DJANGO_SETTINGS_MODULE="duel2048.settings")
            django.setup()
            from tools.bench import boards_measures  # it imports models

            boards_measures.run(cluster.url, report, options.players, admin=options.admin)
    except (MissingProgram, StackError) as error:
        report.fault(str(error))
    report.show()
    return int(bool(report.faults))


if __name__ == "__main__":
    sys.exit(main())
