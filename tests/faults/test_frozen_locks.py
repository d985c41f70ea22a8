"""A process stands still while it holds locks."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg

from duel2048.common.database import frozen
from duel2048.common.database.sessions import NAMES_BEGIN
from tests.faults.visitor import Visitor, start_duel
from tests.stacks import require
from tools.chaos.frozen_locks import THREADS, freeze_with_locks
from tools.stack import wait_for
from tools.stack.pgbouncer import PgBouncer

LOCK_ACCOUNT = "SELECT FROM accounts_user WHERE id = %s FOR NO KEY UPDATE"
NAME_OF_SESSION = "SELECT application_name FROM pg_stat_activity WHERE application_name LIKE %s"
HAVE_WAITED = (
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' "
    "AND query_start < now() - make_interval(secs => %s)"
)


def ended(stack):
    """How many transactions the servers have ended at a time."""
    return Counter(map(int, re.findall(r"Ended (\d+) transactions", "".join(s.output() for s in stack.servers))))


def assert_all_are_ended_at_once(stopped, stack):
    seen = ended(stack)
    outcome = freeze_with_locks(stopped, stack.servers[1], stack.database_url)

    assert (outcome.live_status, outcome.frozen_statuses, outcome.games) == (201, [503] * THREADS, 1)
    wait_for(lambda: max(ended(stack) - seen, default=0) >= THREADS, "a server to say that it ended them together")


def test_a_frozen_servers_transactions_are_all_ended_at_once_and_change_nothing(stack):
    assert_all_are_ended_at_once(stack.servers[0], stack)


def test_the_same_behind_pgbouncer(stack, make_cluster, tmp_path):
    require("pgbouncer")
    with PgBouncer(tmp_path, stack.database_url) as pgbouncer:
        (pooled,) = make_cluster({"DATABASE_URL": f"{pgbouncer.url}?pgbouncer=true"}, servers=1, workers=0).servers
        assert_all_are_ended_at_once(pooled, stack)


def test_a_frozen_worker_gives_its_lock_up(stack, database, visit):
    ada, bob = (visit(server) for server in stack.servers)
    duel, *_ = start_duel(ada, bob)
    with psycopg.connect(stack.database_url) as holder:
        holder.execute(LOCK_ACCOUNT, [ada.id])
        database.execute("UPDATE duels_duel SET ends_at = now(), due_at = now() WHERE id = %s", [duel])
        wait_for(lambda: database.execute(HAVE_WAITED, [0]).rowcount, "the worker to wait for the lock")
        stack.workers[0].freeze()
    seen = ended(stack)

    assert ada.call("GET", f"/duels/{duel}")["reason"] == "time"
    wait_for(lambda: ended(stack) - seen, "a server to say so")


def test_a_command_may_pause_and_so_may_a_thread_of_a_live_process(stack, visit):
    players, name = [visit(stack.servers[0]) for _ in range(2)], f"{NAMES_BEGIN}live"
    with (
        ThreadPoolExecutor() as pool,
        psycopg.connect(stack.database_url) as command,
        psycopg.connect(stack.database_url, application_name=name) as thread,
        psycopg.connect(stack.database_url, application_name=name, autocommit=True) as other_thread,
    ):
        for holder, player in zip((command, thread), players, strict=True):
            holder.execute(LOCK_ACCOUNT, [player.id])
        games = pool.map(Visitor.new_game, players)
        wait_for(lambda: other_thread.execute(HAVE_WAITED, [frozen.SILENT_SECONDS + 0.5]).rowcount == 2)
        command.commit()
        thread.commit()
        assert all(games)


def test_behind_pgbouncer_a_live_server_may_pause_though_its_idle_sessions_serve_others(stack, make_cluster, tmp_path):
    require("pgbouncer")
    with PgBouncer(tmp_path, stack.database_url) as pgbouncer:
        pooled = f"{pgbouncer.url}?pgbouncer=true"
        (server,) = make_cluster({"DATABASE_URL": f"{pooled}&application_name=slow"}, servers=1, workers=0).servers
        with (
            ThreadPoolExecutor() as pool,
            Visitor(stack.servers[0]).enter("register") as player,
            psycopg.connect(stack.database_url, autocommit=True) as database,
            ExitStack() as others,
        ):
            neighbours = [
                others.enter_context(psycopg.connect(pgbouncer.url, application_name="other", autocommit=True))
                for _ in range(8)
            ]
            (name,) = wait_for(lambda: database.execute(NAME_OF_SESSION, [f"%:{server.pid} slow"]).fetchone())
            with psycopg.connect(pgbouncer.url, application_name=name) as thread:
                thread.execute(LOCK_ACCOUNT, [player.id])
                game = pool.submit(player.new_game)

                def has_waited():
                    with ExitStack() as held:  # every idle session of the pool takes another's name
                        for client in neighbours:
                            held.enter_context(client.transaction())
                    return game.done() or database.execute(HAVE_WAITED, [2 * frozen.SILENT_SECONDS]).rowcount

                wait_for(has_waited)
                thread.commit()
            assert game.result()
