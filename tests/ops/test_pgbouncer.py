"""The whole stack behind the real PgBouncer, in transaction mode."""

import psycopg
import pytest

from tests.ops.commands import on_postgres, refusal, succeeds
from tests.ops.history import carry_on, read_history, write_history
from tests.ops.traffic import duels_under_way
from tests.stacks import require
from tools.stack.pgbouncer import PgBouncer

SESSIONS = 3


@pytest.fixture
def pooled(empty_database, tmp_path):
    require("pgbouncer")
    with PgBouncer(tmp_path, empty_database, SESSIONS) as pgbouncer:
        yield pgbouncer.url


def left_in_sessions(url):
    """Settings, prepared statements and cursors that the pool's sessions hold."""
    clients = [psycopg.connect(url) for _ in range(SESSIONS)]
    try:
        # Each keeps its transaction open, so each gets another session.
        return {
            name
            for client in clients
            for (name,) in client.execute(
                "SELECT name FROM pg_settings WHERE source = 'session' "
                "UNION SELECT statement FROM pg_prepared_statements UNION SELECT statement FROM pg_cursors"
            )
        }
    finally:
        for client in clients:
            client.close()


async def test_everything_works_and_nothing_is_left_in_a_session(pooled, make_cluster):
    env = on_postgres(f"{pooled}?pgbouncer=true")
    succeeds("migrate", env=env)
    cluster = make_cluster(env | {"DUEL2048_COUNTDOWN_SECONDS": "0"}, servers=1)
    assert read_history(cluster.url, await write_history(cluster))
    async with duels_under_way(cluster.url, 2) as duellists:
        pass
    for duellist in duellists:
        assert await duellist.stored_actions(cluster.url) == duellist.acknowledged
    await carry_on(cluster.url)
    assert " ERROR " not in cluster.logs(1000)
    for process in cluster.processes:
        process.stop()
    assert left_in_sessions(pooled) <= {"application_name", "client_encoding", "DateStyle", "TimeZone"}


def test_a_transaction_keeps_its_timeout(pooled):
    program = (
        "from django.db import connection, transaction\n"
        "with transaction.atomic(): print(connection.cursor().execute('SHOW idle_in_transaction_session_timeout')"
        ".fetchone())"
    )
    assert succeeds("shell", "-v0", "-c", program, env=on_postgres(f"{pooled}?pgbouncer=true")) == "('10s',)\n"


def test_without_the_setting_it_is_named(pooled):
    assert "pgbouncer=true" in refusal("migrate", env=on_postgres(pooled))


def test_a_backup_must_go_past_it(pooled, tmp_path):
    assert "Postgres itself" in refusal("backup", tmp_path / "backup", env=on_postgres(f"{pooled}?pgbouncer=true"))
