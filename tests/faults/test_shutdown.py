"""A server is stopped while a request waits for the database."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.faults.visitor import assert_unavailable
from tools.stack import wait_for
from tools.stack.programs import ROOT

IMPATIENT = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from duel2048 import cli
from duel2048.server import serving
serving.SHUTDOWN_SECONDS = 0.2
sys.exit(cli.main())
"""
WAITING = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


@pytest.mark.parametrize("lock", ["LOCK TABLE accounts_token", "SELECT FROM games_game FOR UPDATE"])
def test_a_request_that_outlasts_the_shutdown_ends_without_a_traceback(make_cluster, visit, lock):
    cluster = make_cluster(servers=1, workers=0, program=(sys.executable, "-c", IMPATIENT))
    (server,) = cluster.servers
    ada = visit(server)
    game = ada.new_game()
    with (
        ThreadPoolExecutor() as pool,
        psycopg.connect(cluster.database_url, autocommit=True) as database,
        psycopg.connect(cluster.database_url) as holder,
    ):
        holder.execute(lock)
        reply = pool.submit(ada.slide, game, 1)
        wait_for(lambda: database.execute(WAITING).rowcount, "the request to wait")
        os.kill(server.pid, signal.SIGTERM)
        assert_unavailable(reply.result())
        lease = "SELECT alive_until FROM gateway_process WHERE alive_until > now()"
        for _ in range(2):
            seen = database.execute(lease).fetchall()
            wait_for(lambda seen=seen: not seen or database.execute(lease).fetchall() != seen, "it to go on, or to go")

    wait_for(lambda: not server.running, "the server to exit")
    assert "Event loop is closed" not in server.output()
    assert "Traceback" not in server.output()
