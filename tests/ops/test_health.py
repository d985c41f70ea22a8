"""What the health checks notice."""

import resource

import httpx
import psutil
import psycopg
import pytest
import redis
from django.db import connection, transaction

from duel2048.ops import health
from tools.stack import Redis, wait_for


def readyz(deployment):
    return httpx.get(f"{deployment.url}/readyz", timeout=30, verify=False)  # no TLS, so load no certificates


def replies_to_writes(deployment):
    """Enough of them to reach each of the server's connections."""
    with httpx.Client(timeout=30) as http:
        return {http.post(f"{deployment.url}/api/v1/auth/guest").status_code for _ in range(20)}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("host", ["10.1.2.3:8000", "[fd00::3]:8000", "duel_server_1", "duel.default.svc"])
def test_probes_are_answered_at_any_host_and_nothing_else_is(client, settings, host):
    settings.ALLOWED_HOSTS = ["duel.example.org", "localhost"]
    settings.SECURE_SSL_REDIRECT, settings.METRICS_TOKEN = True, "watch-me"
    headers = {"Host": host, "Authorization": "Bearer watch-me"}
    for path in ("/healthz", "/readyz", "/readyz/", "/metrics"):
        wait_for(lambda path=path: client.get(path, headers=headers).status_code == 200, path, timeout=20)
    for path in ("/", "/api/v1/config", "/healthz/more"):
        assert client.get(path, headers=headers).status_code == 400


@pytest.mark.postgres
def test_a_read_only_postgres_is_not_ready_and_is_used_again_once_it_is_writable(make_cluster):
    cluster = make_cluster(servers=1, workers=0)
    name = cluster.database_url.rpartition("/")[2]
    with psycopg.connect(cluster.database_url, autocommit=True) as db:
        db.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        db.execute(f"SELECT pg_terminate_backend(pid) {others}")
        wait_for(lambda: readyz(cluster).status_code == 503, timeout=20)
        assert readyz(cluster).json()["checks"]["database"] == "down"
        assert replies_to_writes(cluster) == {503}
        db.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    wait_for(lambda: readyz(cluster).status_code == 200)
    wait_for(lambda: replies_to_writes(cluster) == {201})


def test_an_embedded_server_that_cannot_write_is_not_ready(make_embedded):
    embedded = make_embedded()
    server = psutil.Process(embedded.servers[0].pid)
    soft, hard = server.rlimit(resource.RLIMIT_FSIZE)
    server.rlimit(resource.RLIMIT_FSIZE, (0, hard))
    wait_for(lambda: readyz(embedded).status_code == 503, timeout=20)
    assert httpx.get(f"{embedded.url}/healthz").status_code == 200
    server.rlimit(resource.RLIMIT_FSIZE, (soft, hard))
    wait_for(lambda: readyz(embedded).status_code == 200)


def test_an_embedded_server_needs_room_to_grow(db, settings, monkeypatch):
    settings.EMBEDDED = True
    health.read_pulse()
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", 2**60)
    with pytest.raises(OSError, match="full"):
        health.read_pulse()


@pytest.mark.postgres
def test_postgres_is_asked_for_a_new_file_unless_it_may_make_none(db):
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL temp_file_limit = 0")
        with pytest.raises(Exception, match="temp_file_limit"), transaction.atomic():
            cursor.execute(health.FILL_A_TEMPORARY_FILE)
    assert health.read_pulse()


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("rules", "works"),
    [("&duel2048:*", True), ("resetchannels", False), ("&* -publish", False), ("&* -subscribe", False)],
)
def test_redis_is_ok_only_for_a_user_who_may_use_its_channels(settings, tmp_path, rules, works):
    with Redis(tmp_path) as server, redis.Redis.from_url(server.url) as admin:
        admin.execute_command(f"ACL SETUSER duel on >sesame ~duel2048:* +@all {rules}")
        settings.REDIS_URL = server.url.replace("//", "//duel:sesame@")
        assert health.Probe(health.ping_redis, timeout=30).answer() == ("ok" if works else None)
