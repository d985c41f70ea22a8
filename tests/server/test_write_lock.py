"""The line for SQLite's write lock, on a file of its own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from duel2048.common.database.sqlite.base import skipping_the_line


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    def connect(timeout=30):
        config = {"ENGINE": "duel2048.common.database.sqlite", "NAME": tmp_path / "db", "OPTIONS": {"timeout": timeout}}
        return closing(ConnectionHandler({"default": config})["default"])

    with django_db_blocker.unblock():
        with connect() as connection:
            connection.cursor().execute("CREATE TABLE turn (name text UNIQUE)")
        yield connect


def write(connect, name, timeout=30):
    with connect(timeout) as connection, skipping_the_line() if name == "move" else nullcontext():
        connection.cursor().execute("INSERT INTO turn VALUES (%s)", [name])


def written(connect):
    with connect() as connection:
        return [name for (name,) in connection.cursor().execute("SELECT name FROM turn ORDER BY rowid").fetchall()]


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_transaction_has_the_turn_until_it_ends(connect, ending):
    with connect() as holder:
        holder.cursor().execute("BEGIN")  # SQLite itself would still let another write
        for name in ("move", "other"):
            with pytest.raises(OperationalError, match="database is locked"):
                write(connect, name, timeout=0.01)
        assert written(connect) == []
        getattr(holder, ending)()
        write(connect, "other")
    assert written(connect) == ["other"]


def test_a_statement_that_fails_gives_up_its_turn(connect):
    with connect() as connection:
        with pytest.raises(OperationalError, match="no such table"):
            connection.cursor().execute("DELETE FROM missing")
        write(connect, "next")
    assert written(connect) == ["next"]


def test_many_writers_all_have_their_turn(connect):
    names = ["move", *map(str, range(30))]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: write(connect, name), names))
    assert sorted(written(connect)) == sorted(names)
