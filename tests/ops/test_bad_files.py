"""`backup`, `restore` and `move_to_postgres` refuse in one line, and change nothing."""

import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command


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
        (lambda path: path.write_bytes(write_database(path).read_bytes()[:9000]), "malformed"),
    ],
)
def test_only_a_whole_backup_is_restored(data, tmp_path, write, says):
    write(tmp_path / "backup")
    with pytest.raises(CommandError, match=says):
        call_command("restore", "backup")
    assert not (data / "duel2048.sqlite3").exists()


def test_a_move_needs_a_postgres_to_go_to():
    with pytest.raises(CommandError, match="set DATABASE_URL"):
        call_command("move_to_postgres")
