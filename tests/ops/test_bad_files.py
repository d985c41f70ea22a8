"""`backup`, `restore` and `move_to_postgres` refuse in one line, and change nothing."""

import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from tests.ops.commands import on_postgres, refusal
from tests.upgrade.keep import read_kept


@pytest.fixture(autouse=True)
def data(settings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings.EMBEDDED = True
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR


def write_database(path, table="games_game"):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"CREATE TABLE {table} (x); INSERT INTO {table} VALUES (zeroblob(50000))")
    return path


def test_a_backup_replaces_a_file_only_when_told(data, tmp_path):
    write_database(data / "duel2048.sqlite3")
    (tmp_path / "old").write_text("precious")
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("backup", "old")
    assert (tmp_path / "old").read_text() == "precious"
    call_command("backup", "old", "--overwrite")
    assert (tmp_path / "old").read_bytes().startswith(b"SQLite")


@pytest.mark.parametrize(
    ("file", "says"),
    [("no/such/folder", "No such file"), ("data", "not a plain file"), ("data/duel2048.sqlite3", "itself")],
)
def test_a_backup_needs_a_place_of_its_own(data, file, says):
    write_database(data / "duel2048.sqlite3")
    with pytest.raises(CommandError, match=says):
        call_command("backup", file, "--overwrite")


def test_a_failed_backup_leaves_the_last_one(tmp_path):
    (tmp_path / "old").write_text("precious")
    with pytest.raises(CommandError, match="set DUEL2048_DATA_DIR"):
        call_command("backup", "old", "--overwrite")
    assert (tmp_path / "old").read_text() == "precious"
    assert {path.name for path in tmp_path.iterdir()} == {"data", "old"}


@pytest.mark.parametrize(
    ("write", "says"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "Is a directory"),
        (lambda path: path.touch(), "not a backup"),
        (lambda path: write_database(path, "recipes"), "no duel2048 data"),
        (lambda path: path.write_bytes(write_database(path).read_bytes()[:8192]), "malformed"),
        (lambda path: path.write_bytes(write_database(path).read_bytes()[:9000]), "cut short"),
    ],
)
def test_only_a_whole_backup_is_restored(data, tmp_path, write, says):
    write(tmp_path / "backup")
    with pytest.raises(CommandError, match=says):
        call_command("restore", "backup")
    assert not (data / "duel2048.sqlite3").exists()


@pytest.mark.parametrize(
    ("spoil", "says"),
    [(lambda lock: lock.mkdir(), "unable to open"), (lambda lock: lock.write_text("1234\n"), "not a database")],
)
def test_a_lock_that_cannot_be_taken_is_not_blamed_on_a_server(data, tmp_path, spoil, says):
    write_database(tmp_path / "backup")
    spoil(data / "lock")
    with pytest.raises(ImproperlyConfigured, match=says):
        call_command("restore", "backup")


def test_a_move_needs_a_postgres_to_go_to():
    with pytest.raises(CommandError, match="set DATABASE_URL"):
        call_command("move_to_postgres")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-100])


def run_sql(script):
    def change(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return change


def flip_a_name(path):
    """In the table or in an index, but not in both."""
    path.write_bytes(path.read_bytes().replace(b"add_logentry", b"bad_logentry", 1))


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (cut_short, "cut short"),
        (flip_a_name, "damaged"),
        (run_sql("DELETE FROM django_migrations WHERE app = 'lobby'"), "cannot migrate"),
        (run_sql("INSERT INTO django_migrations VALUES (999, 'games', '9999_next', '2040-01-01')"), "later version"),
    ],
)
def test_a_real_backup_with_a_flaw_leaves_nothing_behind(data, tmp_path, damage, says):
    (tmp_path / "backup").write_bytes(read_kept("0.1.0", "sqlite3"))
    damage(tmp_path / "backup")
    with pytest.raises(CommandError, match=says):
        call_command("restore", "backup")
    assert {path.name for path in data.iterdir()} <= {"lock"}


@pytest.mark.parametrize("name", ["sqlite3", "pgdump"])
def test_a_backup_that_is_cut_short_leaves_postgres_empty(empty_database, tmp_path, name):
    (tmp_path / "backup").write_bytes(read_kept("0.1.0", name)[:-100])
    refusal("restore", tmp_path / "backup", env=on_postgres(empty_database))
    with psycopg.connect(empty_database) as db:
        assert db.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount == 0
