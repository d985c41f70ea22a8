"""Settings as people type them: each works, or is refused in a line that names it and the cause."""

import os
import runpy
import sqlite3
from zoneinfo import ZoneInfo

import psycopg
import pytest
import redis
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection

from duel2048 import services
from duel2048.ops import metrics
from tests.ops.commands import on_postgres, succeeds
from tools.stack.programs import ROOT

STACK = {
    "DATABASE_URL": "postgres://ada@127.0.0.1/duel2048",
    "REDIS_URL": "redis://127.0.0.1",
    "DUEL2048_SECRET_KEY": "k" * 50,
}


@pytest.fixture
def load(monkeypatch, tmp_path):
    """The settings that some variables give. Nothing is connected to."""

    def load(**variables):
        monkeypatch.setattr(os, "environ", {"DUEL2048_DATA_DIR": str(tmp_path), **variables})
        return runpy.run_path(str(ROOT / "duel2048/settings.py"))

    return load


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?schema=public", "'schema'"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?sslmode=require&connection_limit=1", "'connection_limit'"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?pool=true", "'pool'"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?connect_timeout=soon", "connect_timeout"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?pgbouncer=maybe", "true or false"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?autocommit=False", "'autocommit'"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?atomic_requests=True", "'atomic_requests'"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?isolation_level=4", "'isolation_level'"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?server_side_binding=true", "'server_side_binding'"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048?pgbouncer=true&assume_role=owner", "ALTER ROLE"),
        ("DATABASE_URL", "postgres://ada:sesame@db", "names no database"),
        ("DATABASE_URL", "postgres://ada:sesame/x+y=@db/duel2048", "percent-encode"),
        ("DATABASE_URL", "postgres://ada:x@sesame/y@db/duel2048", "percent-encode"),
        ("DATABASE_URL", "postgres://ada:12/3?sesame@db/duel2048", "percent-encode"),
        ("DATABASE_URL", "postgres://ada:x@y#sesame@db/duel2048", "percent-encode"),
        ("DATABASE_URL", "postgres://ada:[sesame]@db/duel2048", "percent-encode"),
        ("DATABASE_URL", "host=db password=sesame", "postgres://"),
        ("REDIS_URL", "redis://:12#sesame@cache", "percent-encode"),
        ("REDIS_URL", "redis://:sesame@cache/duel2048", "number"),
        ("REDIS_URL", "redis://:sesame@cache?db=two", "'db'"),
        ("REDIS_URL", "redis://:sesame@cache?family=6", "'family'"),
        ("REDIS_URL", "redis://:sesame@cache?ssl=true", "rediss://"),
        ("REDIS_URL", "rediss://:sesame@cache?ssl_cert_reqs=perhaps", "perhaps"),
        ("REDIS_URL", "rediss://:sesame@cache?ssl_ca_certs=/no/such.pem", "/no/such.pem"),
        ("DUEL2048_EMAIL_URL", "smtp://ada:sesame@mail:587?tls=true", "smtp+tls://"),
        ("DUEL2048_EMAIL_URL", "smtp://", "names no host"),
        ("DUEL2048_EMAIL_URL", "smtps://ada@example.org:sesame/x@mail", "percent-encode"),
        ("DUEL2048_EMAIL_URL", "smtps://ada:sesame@mail # the club's", "comment"),
        ("DATABASE_URL", "postgres://ada:sesame@db/duel2048  # live", "comment"),
        ("DUEL2048_PUBLIC_URL", "https://*.example.org", "'*.example.org'"),
        ("DUEL2048_PUBLIC_URL", "http://duel_server:8000", "hyphens"),
        ("DUEL2048_EMAIL_FROM", "Tiles, Inc <duel@example.org>", "write it like"),
        ("DUEL2048_EMAIL_FROM", "duel@example.org # ours", "comment"),
        ("DUEL2048_PUBLIC_URL", "http://0.0.0.0:8000", "the address that players type"),
        ("DUEL2048_DATA_DIR", "data # on the second disk", "comment"),
        *(("DUEL2048_TIME_ZONE", zone, "by its city") for zone in ("EST", "GMT+2")),
        ("DUEL2048_EMAIL_FROM", "duel@", "write it like"),
        *(("DUEL2048_TIME_ZONE", zone, "like Europe/Berlin") for zone in ("PST", "UTC+2", "localtime", "../UTC")),
    ],
)
def test_what_cannot_work_is_refused_without_its_password(load, name, value, cause):
    with pytest.raises(ImproperlyConfigured) as refusal:
        load(**STACK | {name: value})
    assert str(refusal.value).startswith(name)
    assert cause in str(refusal.value)
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://ada:p@ss@db/duel", {"PASSWORD": "p@ss", "HOST": "db"}),
        ("postgres://ada:p%2Fs+s%40@db/duel", {"PASSWORD": "p/s+s@"}),
        ('"postgresql://db/duel"\r', {"NAME": "duel"}),
        ("postgres://%2Frun%2Fpostgresql/duel", {"HOST": "/run/postgresql"}),
        ("postgres://one:5432,two:5433/duel", {"HOST": "one,two", "PORT": "5432,5433"}),
        ("postgres://one,two:5433/duel", {"HOST": "one,two", "PORT": ",5433"}),
        ("postgres://[::1]:5432,[::2]:5433/duel", {"HOST": "::1,::2", "PORT": "5432,5433"}),
        ("postgres://db/duel?user=ada@db&conn_max_age=600", {"NAME": "duel"}),
    ],
)
def test_a_database_url(load, url, expected):
    assert load(**STACK | {"DATABASE_URL": url})["DATABASES"]["default"].items() >= expected.items()


def test_of_several_hosts_only_one_that_can_be_written_to_is_used(load):
    database = load(**STACK | {"DATABASE_URL": "postgres://standby,primary/duel"})["DATABASES"]["default"]
    assert database["OPTIONS"]["target_session_attrs"] == "read-write"


def test_options_in_the_database_url_are_added_to_ours(empty_database):
    show = "from django.db import connection as c; print(c.cursor().execute({!r}).fetchone())".format(
        "SELECT current_setting('idle_in_transaction_session_timeout'), current_setting('work_mem')"
    )
    env = on_postgres(f"{empty_database}?options=-c%20work_mem%3D7MB")
    assert succeeds("shell", "--verbosity=0", "-c", show, env=env) == "('10s', '7MB')\n"


def test_a_bare_at_sign_in_the_password_reaches_postgres_and_pg_dump(empty_database, tmp_path):
    where, _, name = empty_database.rpartition("@")[2].partition("/")
    with psycopg.connect(empty_database, autocommit=True) as db:
        db.execute(f"CREATE ROLE {name} LOGIN PASSWORD 'p@ss:word'")
    succeeds("backup", tmp_path / "backup", env=on_postgres(f"postgres://{name}:p@ss:word@{where}/{name}"))


@pytest.mark.parametrize(
    ("url", "password", "db"),
    [
        ("redis://cache?db=2", None, 2),
        ("redis://cache/1?db=2&health_check_interval=10", None, 2),
        ("redis://:p@s;s@cache/3/", "p@s;s", 3),
        ("redis://:p%2Fs+s@cache?decode_responses=True", "p/s+s", 0),
        ("rediss://cache?ssl_cert_reqs=CERT_NONE&password=sesame", "sesame", 0),
    ],
)
def test_the_servers_and_the_worker_read_a_redis_url_alike(load, url, password, db):
    settings = load(**STACK | {"REDIS_URL": url})
    (host,) = settings["CHANNEL_LAYERS"]["default"]["CONFIG"]["hosts"]
    server = redis.ConnectionPool.from_url(host["address"]).make_connection()
    assert (server.host, server.password, server.db) == ("cache", password, db)
    assert not server.encoder.decode_responses
    worker = Connection(settings["CELERY_BROKER_URL"])
    assert (worker.hostname, worker.password, worker.virtual_host) == ("cache", password, str(db))


@pytest.mark.parametrize(
    ("url", "at_once", "by_starttls"),
    [
        ("smtps://mail", True, False),
        ("smtps://mail:465", True, False),
        ("smtps://mail:587", False, True),
        ("smtp+ssl://mail:2465", True, False),
        ("smtp+tls://mail:587", False, True),
        ("smtp+tls://mail:465", True, False),
        ("smtp://mail:465", True, False),
        ("smtp://mail", False, False),
    ],
)
def test_which_tls_mail_uses(load, url, at_once, by_starttls):
    settings = load(DUEL2048_EMAIL_URL=url)
    assert (settings.get("EMAIL_USE_SSL", False), settings.get("EMAIL_USE_TLS", False)) == (at_once, by_starttls)


@pytest.mark.parametrize(
    ("name", "value", "setting", "expected"),
    [
        ("DUEL2048_PUBLIC_URL", "'HTTPS://Duel.Example.org/'", "PUBLIC_URL", "https://duel.example.org"),
        ("DUEL2048_PUBLIC_URL", "https://düll.example:8443", "PUBLIC_URL", "https://xn--dll-hoa.example:8443"),
        ("DUEL2048_PUBLIC_URL", "http://[::1]:8000", "PUBLIC_URL", "http://[::1]:8000"),
        ("DUEL2048_PUBLIC_URL", "https://duel.example.org.", "PUBLIC_URL", "https://duel.example.org"),
        ("DUEL2048_PUBLIC_URL", "https://duel.example.org:443/", "CSRF_TRUSTED_ORIGINS", ["https://duel.example.org"]),
        ("DUEL2048_PUBLIC_URL", '" http://[::1]:80 "', "PUBLIC_URL", "http://[::1]"),
        ("DUEL2048_PUBLIC_URL", "https://duel.example.org:80", "PUBLIC_URL", "https://duel.example.org:80"),
        ("DUEL2048_METRICS_TOKEN", '"watch-me"', "METRICS_TOKEN", "watch-me"),
        ("DUEL2048_EMAIL_FROM", '"Düll <duel@example.org>"', "DEFAULT_FROM_EMAIL", "Düll <duel@example.org>"),
        ("DUEL2048_EMAIL_FROM", '"A, B" <duel@example.org>', "DEFAULT_FROM_EMAIL", '"A, B" <duel@example.org>'),
        ("DUEL2048_EMAIL_FROM", "St. Ada <duel@example.org>", "DEFAULT_FROM_EMAIL", "St. Ada <duel@example.org>"),
        ("DUEL2048_EMAIL_FROM", "duel", "DEFAULT_FROM_EMAIL", "duel"),
        ("DUEL2048_TIME_ZONE", '"america/los angeles"', "DAY_ZONE", ZoneInfo("America/Los_Angeles")),
        ("DUEL2048_TIME_ZONE", " ", "DAY_ZONE", ZoneInfo("UTC")),
        ("DUEL2048_DUEL_SECONDS", '"60"', "DUEL_SECONDS", 60),
        ("DUEL2048_RATE_LIMITS", "'Off'", "RATE_LIMITS", False),
        ("DUEL2048_TRUSTED_PROXIES", '"10.0.0.1, ::1"', "TRUSTED_PROXIES", ["10.0.0.1/32", "::1/128"]),
    ],
)
def test_other_settings(load, name, value, setting, expected):
    assert load(**{name: value})[setting] == expected


def test_a_slash_after_the_databases_name_is_dropped():
    assert services.postgres("postgres://ada@db/duel2048/")["NAME"] == "duel2048"


def test_a_short_secret_key_is_refused_on_an_embedded_server_too(load):
    with pytest.raises(ImproperlyConfigured, match="32 characters"):
        load(DUEL2048_SECRET_KEY="changeme")


def test_quotes_around_the_data_folder_are_dropped(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load(DUEL2048_DATA_DIR='"data"')["DATA_DIR"] == tmp_path / "data"


def test_a_metrics_token_may_have_any_letters(settings):
    settings.METRICS_TOKEN = "sésame"
    assert metrics.may_read("Bearer sésame".encode().decode("latin-1"))  # as WSGI hands a header on
    assert not metrics.may_read("Bearer s?same")


@pytest.mark.parametrize("content", [b"", b"\n", b"\0" * 67, b"\xff\xfe"])
def test_a_secret_key_file_with_no_key_gets_one(load, tmp_path, content):
    (tmp_path / "secret_key").write_bytes(content)
    key = load()["SECRET_KEY"]
    assert len(key) > 50
    assert key.isprintable()
    assert load()["SECRET_KEY"] == key


def test_an_old_sqlite_is_refused_only_where_it_is_used(load, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"SQLite 3\.35"):
        load()
    assert not load(**STACK)["EMBEDDED"]
