"""Measures how long a request waits for a lock that a frozen server holds, and that its other threads wait for."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

import httpx
import psycopg

from tools.stack import Cluster, Server, exit_on_sigterm, wait_for
from tools.stack.pgbouncer import PgBouncer

THREADS = 2  # the most that one client gets
_WAITING = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


class Outcome(NamedTuple):
    seconds: float  # from the freeze to the live server's reply
    live_status: int
    frozen_statuses: list[int]  # once it is thawed
    games: int  # each request asked for one


def freeze_with_locks(frozen: Server, live: Server, database_url: str) -> Outcome:
    with ExitStack() as stack:
        http = stack.enter_context(httpx.Client(timeout=120, trust_env=False))
        pool = stack.enter_context(ThreadPoolExecutor(THREADS))
        holder, onlooker = (stack.enter_context(psycopg.connect(database_url, autocommit=True)) for _ in range(2))
        guest = http.post(f"{live.url}/api/v1/auth/guest").json()
        http.headers["Authorization"] = f"Bearer {guest['token']}"
        stack.callback(frozen.thaw)
        with holder.transaction():  # lines the threads up, so that the first takes the lock when already frozen
            holder.execute("SELECT FROM accounts_user WHERE id = %s FOR NO KEY UPDATE", [guest["user"]["id"]])
            caught = [pool.submit(http.post, f"{frozen.url}/api/v1/games") for _ in range(THREADS)]
            wait_for(lambda: onlooker.execute(_WAITING).rowcount >= THREADS, "the requests to wait for the lock")
            frozen.freeze()
            began = time.monotonic()
        reply = http.post(f"{live.url}/api/v1/games")
        seconds = time.monotonic() - began
        frozen.thaw()
        statuses = [request.result().status_code for request in caught]
        return Outcome(
            seconds, reply.status_code, statuses, len(http.get(f"{live.url}/api/v1/games").json()["results"])
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.chaos.frozen_locks", description=__doc__)
    parser.add_argument("--pgbouncer", action="store_true", help="put PgBouncer in front of Postgres")
    parser.add_argument("--times", type=int, default=5, metavar="N", help="how often to freeze it (%(default)s)")
    options = parser.parse_args()
    with ExitStack() as stack:
        url = direct = (migrated := stack.enter_context(Cluster(servers=0, workers=0, fsync=True))).database_url
        if options.pgbouncer:
            url = f"{stack.enter_context(PgBouncer(migrated.folder, direct)).url}?pgbouncer=true"
        env = {"DATABASE_URL": url}
        frozen, live = stack.enter_context(Cluster(workers=0, env=env, services=migrated.services)).servers
        for _ in range(options.times):
            outcome = freeze_with_locks(frozen, live, direct)
            print(
                f"{outcome.live_status} after {outcome.seconds:.2f} s. "
                f"Thawed, the other server answered {outcome.frozen_statuses}. Games stored: {outcome.games}"
            )


if __name__ == "__main__":
    exit_on_sigterm()
    main()
