"""What DATABASE_URL asks for holds for every connection: Django's, the event loop's, and those of Postgres's tools."""

import socket

import httpx
import psycopg

from tests.faults.visitor import Visitor
from tests.ops.commands import on_postgres, succeeds
from tools.chaos.frozen_locks import freeze_with_locks
from tools.stack import wait_for
from tools.stack.process import HOST


def plays(server):
    with Visitor(server).enter("register") as player:
        game = player.new_game()
        return [player.slide(game, seq).status_code for seq in (1, 2)] == [200, 200]


def test_the_second_host_serves_when_the_first_is_silent(cluster, make_cluster):
    with socket.create_server((HOST, 0)) as silent:
        url = cluster.database_url.replace("@", f"@{HOST}:{silent.getsockname()[1]},") + "?connect_timeout=2"
        (server,) = make_cluster({"DATABASE_URL": url}, servers=1, workers=0).servers
        wait_for(lambda: httpx.get(f"{server.url}/readyz", trust_env=False).is_success, "the server to be ready")
        assert plays(server)
        assert "Postgres is not answering" not in server.output()


def test_a_login_that_may_only_assume_the_owners_role(empty_database, make_cluster, tmp_path):
    where, _, name = empty_database.rpartition("@")[2].partition("/")
    with psycopg.connect(empty_database, autocommit=True) as db:
        db.execute(f'CREATE ROLE "{name} owner"')
        db.execute(f'ALTER DATABASE {name} OWNER TO "{name} owner"')
        db.execute(f"""CREATE ROLE {name} LOGIN NOINHERIT PASSWORD 'sesame' IN ROLE "{name} owner" """)
    env = on_postgres(f"postgres://{name}:sesame@{where}/{name}?assume_role={name}%20owner")
    succeeds("migrate", env=env)
    first, second = make_cluster(env, workers=0).servers

    assert plays(first)
    succeeds("backup", tmp_path / "backup", env=env)
    assert freeze_with_locks(first, second, empty_database).live_status == 201
    wait_for(lambda: "had gone silent" in second.output(), "the frozen server's transactions to be ended")
