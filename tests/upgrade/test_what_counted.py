"""A duel that ended before it took ten moves to count keeps what it was given."""

import sqlite3
from contextlib import closing

import pytest

from tests.ops.commands import on_sqlite, succeeds
from tests.upgrade.conftest import COMMITS
from tests.upgrade.keep import read_kept

GIVEN = """
    SELECT duel.id, rated, rating_change, rating, rated_duels FROM duels_seat seat
    JOIN duels_duel duel ON duel.id = duel_id JOIN accounts_user user ON user.id = user_id ORDER BY seat.id
"""


@pytest.mark.parametrize("version", COMMITS)
def test_a_rated_duel_with_too_few_moves_stays_rated_and_is_nobodys_leave(version, tmp_path):
    file = tmp_path / "duel2048.sqlite3"
    file.write_bytes(read_kept(version, "sqlite3"))
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("UPDATE games_game SET moves = 3 WHERE duel_id IN (SELECT id FROM duels_duel WHERE rated)")
        before = database.execute(GIVEN).fetchall()

    succeeds("migrate", env=on_sqlite(tmp_path))

    with closing(sqlite3.connect(file)) as database:
        assert database.execute(GIVEN).fetchall() == before
        judged = database.execute("SELECT kind, rated, played FROM duels_duel WHERE kind IN ('quick', 'invite')")
        assert {("quick", True, False), ("invite", False, True)} <= set(judged)
        assert database.execute("SELECT DISTINCT part FROM duels_seat").fetchall() == [("neither",)]
