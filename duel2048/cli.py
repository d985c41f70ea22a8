"""The `duel2048` command: `verify`, `analyse`, `bot` and `compare` need no Django, and all else is its command."""

import os
import sys

USAGE = """\
usage: duel2048 COMMAND [OPTIONS]

A server for 2048 duels.

  serve            Serve the API, the WebSocket, the web client and the admin
  worker           Run the Celery worker that ends duels (with Postgres and Redis)
  migrate          Prepare the Postgres database
  createsuperuser  Make an account for the admin
  reset_link NAME  Print a link with which a player can choose a new password
  backup FILE      Write all the data to one file, while serving
  restore FILE     Fill a new database from a backup
  move_to_postgres Copy an embedded server's data into Postgres
  verify FILE      Check a replay, with no server
  analyse FILE     Judge a replay's moves and its luck, with no server
  bot              Play duels through a server's public API
  compare A B      Play two strategies on the same seeds, with no server

`duel2048 COMMAND --help` gives a command's options, `duel2048 help` lists Django's commands too,
and `duel2048 --version` prints the version."""


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    match arguments:
        case [] | ["-h" | "--help"]:
            print(USAGE)
            return 0
        case ["--version" | "version"]:
            from duel2048.version import VERSION

            print(f"duel2048 {VERSION}")
            return 0
        case ["verify", *options]:
            from duel2048.verify import main as verify

            return verify(options)
        case ["analyse", *options]:
            from duel2048.analyse import main as analyse

            return analyse(options)
        case ["bot", *options]:
            from duel2048.client.command import main as bot

            return bot(options)
        case ["compare", *options]:
            from duel2048.client.compare import main as compare

            return compare(options)
        case ["serve" | "worker", *_]:
            from duel2048.ops.multiprocess import shared_metrics

            with shared_metrics():
                return _manage(arguments)
    return _manage(arguments)


def _manage(arguments: list[str]) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "duel2048.settings")
    import django
    from django.core.exceptions import ImproperlyConfigured

    try:
        django.setup()
        from duel2048.server.starting import run_command

        run_command(arguments)
    except ImproperlyConfigured as error:
        print(f"duel2048: {error}", file=sys.stderr)
        return 1
    return 0
