"""The statements that are planned once must find their rows by key, however small the tables were at the time."""

import re

import pytest
from django.db import connection
from django.utils import timezone

from duel2048.common.database import postgres
from duel2048.games.models import Game
from duel2048.games.store import new_row
from duel2048.play import writer
from tests.support.plans import scans
from tests.support.scenes import invite_duel

pytestmark = pytest.mark.postgres
STATEMENTS = {"write": writer.WRITE_IN_POSTGRES, "read": writer.READ_IN_POSTGRES}


def generic_plan(cursor, statement):
    numbers = iter(range(1, 10))
    cursor.execute(postgres._SESSION.replace("SET ", "SET LOCAL "))
    cursor.execute("PREPARE planned AS " + re.sub("%s", lambda _: f"${next(numbers)}", statement))
    cursor.execute(f"EXPLAIN (FORMAT JSON) EXECUTE planned({', '.join(['NULL'] * statement.count('%s'))})")
    plan = cursor.fetchone()[0][0]["Plan"]
    cursor.execute("DEALLOCATE planned")
    return plan


@pytest.mark.parametrize("name", STATEMENTS)
def test_no_table_or_index_is_read_whole(ada, bob, name):
    invite_duel(ada, bob)
    with connection.cursor() as cursor:
        for more_games in (0, 200):
            Game.objects.bulk_create(new_row(ada.user, bytes(32), timezone.now()) for _ in range(more_games))
            for step in ("SELECT 1", "ANALYZE games_game, duels_duel, duels_seat, accounts_user, accounts_token"):
                cursor.execute(step)
                found = list(scans(generic_plan(cursor, STATEMENTS[name])))
                assert found
                assert [scan for scan in found if not {"Index Cond", "TID Cond", "Recheck Cond"} & set(scan)] == []
