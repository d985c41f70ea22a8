"""`python -m tools.stack run -- CMD` and `python -m tools.stack up`."""

import argparse
import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress

from tools.stack.databases import create_database
from tools.stack.deployments import Cluster
from tools.stack.process import StackError, clean_environment, exit_on_sigterm, family, kill_all
from tools.stack.programs import MissingProgram
from tools.stack.services import SHARED_POSTGRES, SHARED_REDIS, Services

GRACE_SECONDS = 15


def run(command: Sequence[str], *, fsync: bool) -> int:
    """Run a command beside a throwaway Postgres and Redis, or on SQLite if there are none to be had."""
    env = clean_environment() | _users_settings()
    with ExitStack() as stack:
        try:
            services = stack.enter_context(Services(fsync=fsync))
        except MissingProgram as missing:
            if os.environ.get("CI") == "true":
                raise
            _warn_of_sqlite(missing)
            stack.callback(_warn_of_sqlite, missing)  # again at the end, where it will be read
        else:
            env |= {
                "DATABASE_URL": create_database(services.postgres.url, "duel2048"),
                "REDIS_URL": services.redis.url,
                "DUEL2048_SECRET_KEY": secrets.token_urlsafe(48),
                SHARED_POSTGRES: services.postgres.url,
                SHARED_REDIS: services.redis.url,
                "PATH": os.pathsep.join([*os.get_exec_path(), str(services.postgres.bin)]),
            }
        return _call(command, env)


def _users_settings() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name.startswith("DUEL2048_")}


def _warn_of_sqlite(missing: MissingProgram) -> None:
    skipped = "RUNNING ON SQLITE. Skipped: everything on Postgres, Redis, Celery or several servers."
    print("", "!" * 100, skipped, missing, "!" * 100, "", sep="\n", file=sys.stderr)


def _call(command: Sequence[str], env: Mapping[str, str]) -> int:
    try:
        child = subprocess.Popen(command, env=env)
    except OSError as error:
        raise StackError(f"Cannot run {command[0]}: {error.strerror}.") from None
    try:
        status = child.wait()
    except (KeyboardInterrupt, SystemExit) as interruption:
        started = family(child.pid)
        try:
            if isinstance(interruption, SystemExit):  # a terminal's Ctrl-C has reached the child already
                child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(GRACE_SECONDS)
        finally:
            kill_all(started)
        raise
    return status if status >= 0 else 128 - status


def up(port: int, servers: int) -> int:
    """Serve on the real stack and follow its logs, until interrupted."""
    with Cluster(servers, env=_users_settings(), fsync=True, port=port) as cluster, ExitStack() as stack:
        print(f"Serving on {' and '.join(cluster.urls)}. Ctrl-C stops it all and drops the data.")
        print("To run commands on this stack from another shell:")
        for name in ("DATABASE_URL", "REDIS_URL", "DUEL2048_SECRET_KEY"):
            print(f"  export {name}={cluster.env[name]}", flush=True)
        logs = {p.name: stack.enter_context(p.log.open(errors="replace")) for p in cluster.processes}
        while True:
            healthy = all(process.running for process in cluster.processes)
            for name, log in logs.items():
                for line in log.readlines():
                    print(f"{name} | {line}", end="", flush=True)
            if not healthy:
                raise StackError("A process has exited, so the stack stops.")
            time.sleep(0.2)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.stack")
    verbs = parser.add_subparsers(dest="verb", required=True)
    runner = verbs.add_parser("run", help="run a command with a throwaway Postgres and Redis")
    runner.add_argument("--fsync", action="store_true", help="make commits wait for the disk")
    runner.add_argument("command", nargs="+", help="the command, after --")
    server = verbs.add_parser("up", help="serve on a throwaway Postgres and Redis, with a worker")
    server.add_argument("--port", type=int, default=8000, help="the first server's port (8000)")
    server.add_argument("--servers", type=int, default=1, help="how many server processes (1)")
    args = parser.parse_args()
    exit_on_sigterm()
    try:
        return run(args.command, fsync=args.fsync) if args.verb == "run" else up(args.port, args.servers)
    except StackError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


if __name__ == "__main__":
    sys.exit(main())
