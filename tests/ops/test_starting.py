"""What stops a start is told in one line, with the cause and the cure."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command

from tests.ops.commands import on_postgres, on_sqlite, refusal, succeeds
from tools.stack import free_port
from tools.stack.process import clean_environment


@pytest.fixture
def embedded_env(tmp_path):
    return on_sqlite(tmp_path)


def serve(env, *options):
    return refusal("serve", "--port", free_port(), *options, env=env)


def test_help_leads_with_our_commands():
    commands = [line.split()[0] for line in succeeds("--help", env={}).splitlines() if line.startswith("  ")]
    assert commands[:2] == ["serve", "worker"]
    assert {"backup", "restore", "move_to_postgres", "verify", "bot"} <= set(commands)


@pytest.mark.parametrize(
    ("setting", "cure"),
    [
        ({"DUEL2048_DUEL_SECONDS": "three"}, "whole number"),
        ({"DUEL2048_PUBLIC_URL": "duel.example.org"}, "https://"),
        ({"DUEL2048_TRUSTED_PROXIES": "nginx"}, "127.0.0.1"),
        ({"DUEL2048_DATA_DIR": "/dev/null/data"}, "folder"),
        ({"DATABASE_URL": "postgres:///duel2048?host=/nonexistent"}, "REDIS_URL"),
    ],
)
def test_a_bad_setting(embedded_env, setting, cure):
    line = serve(embedded_env | setting)
    assert next(iter(setting)) in line
    assert cure in line


def test_a_missing_secret_key(empty_database):
    assert "DUEL2048_SECRET_KEY must be set" in serve(on_postgres(empty_database) | {"DUEL2048_SECRET_KEY": ""})


@pytest.mark.postgres
@pytest.mark.parametrize("command", ["serve", "worker", "migrate", "backup never-written"])
def test_an_unreachable_database(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = refusal(*command.split(), env=on_postgres(f"postgres://ada:sesame@127.0.0.1:{free_port()}/duel2048"))
    assert "DATABASE_URL" in line
    assert "sesame" not in line


def test_pending_migrations(empty_database):
    assert "duel2048 migrate" in serve(on_postgres(empty_database))
    assert "duel2048 migrate" in refusal("worker", env=on_postgres(empty_database))


def test_a_port_in_use(embedded_env):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal("serve", "--port", port, env=embedded_env)
    assert str(port) in line
    assert "--port" in line


@pytest.mark.parametrize(("command", "option"), [("serve", "--workers"), ("worker", "--concurrency")])
def test_fewer_processes_than_none(command, option):
    with pytest.raises(CommandError, match=f"{option} must be 1 or more"):
        call_command(command, f"{option}=-1")


def test_the_embedded_default_is_one_process(embedded):
    assert "DUEL2048_DATA_DIR" in serve(embedded.env)
    assert "DATABASE_URL" in serve(embedded.env, "--workers", "2")


def test_commands_that_start_together_on_an_empty_folder_take_turns(make_embedded, tmp_path):
    env = on_sqlite(tmp_path / "data")
    admin = ("createsuperuser", "--no-input", "--username", "admin", "--email", "admin@example.org")
    key = ("shell", "-v0", "-c", "from django.conf import settings; print(settings.SECRET_KEY)")
    with ThreadPoolExecutor() as pool:
        outputs = pool.map(lambda command: succeeds(*command, env=env), [key, admin, ["migrate"]])
        assert make_embedded(env).servers[0].running
        key_in_use, *_ = outputs
    assert key_in_use.strip() == (tmp_path / "data/secret_key").read_text()


def test_migrations_that_start_together_on_postgres_take_turns(empty_database):
    env = on_postgres(empty_database)
    with ThreadPoolExecutor() as pool:
        outputs = list(pool.map(lambda _: succeeds("migrate", env=env), range(2)))
    assert sorted("No migrations to apply" in output for output in outputs) == [False, True]


WITH_A_POSTGRES_THAT_IS_TOO_OLD = """
from django.db.backends.postgresql.features import DatabaseFeatures
from duel2048.cli import main
DatabaseFeatures.minimum_database_version = (99,)
raise SystemExit(main(["migrate"]))
"""


def test_a_postgres_that_is_too_old(empty_database):
    command, env = [sys.executable, "-c", WITH_A_POSTGRES_THAT_IS_TOO_OLD], on_postgres(empty_database)
    done = subprocess.run(command, env=clean_environment() | env, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "PostgreSQL 99 or later is required" in line
    assert "upgrade" in line
