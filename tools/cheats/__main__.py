"""Play 200 honest accounts and 40 cheats, screen their games as a server does, and print who was flagged.

It takes a few minutes, on a throwaway SQLite database. It exits with 1 if a target is missed.
"""

import argparse
import os
import sys
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from tools.cheats.population import Population, populate
from tools.stack.process import clean_environment


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.cheats", description=__doc__)
    parser.add_argument("--seed", type=int, default=2, help="the flags were tuned on 1 (default: %(default)s)")
    seed = parser.parse_args().seed
    print("Playing...", file=sys.stderr)
    return int(not screen(populate(seed)))


def screen(population: Population) -> bool:
    print("Storing and screening...", file=sys.stderr)
    with TemporaryDirectory() as folder:
        for name in os.environ.keys() - clean_environment().keys():
            del os.environ[name]
        os.environ.update(DUEL2048_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="duel2048.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        from tools.cheats import hosting, report  # they need Django to be set up

        host = hosting.Host(population)
        host.run()
        return report.show(host)


if __name__ == "__main__":
    sys.exit(main())
