"""What a duel asks of the database from the queue to the boards. Each statement costs as much as a few moves."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import PROVISIONAL_DUELS, User
from duel2048 import schedule
from duel2048.games.models import Game
from tests.support.boards import board
from tests.support.scenes import mark_played

# With BEGIN and COMMIT. On Postgres each request and task also checks its connection, and the clock is read
# after each set of locks: five times in all.
AT_MOST = {"wait": 12, "pair": 22, "ready": 8, "start": 9, "end": 23}


@pytest.mark.django_db(transaction=True)
def test_each_step_of_a_rated_duel_takes_so_many(clock, ada, bob):
    statements = {}

    def step(name, act, *arguments):
        with CaptureQueriesContext(connection) as captured:
            result = act(*arguments)
        statements[name] = len(captured)
        return result

    User.objects.update(rated_duels=PROVISIONAL_DUELS)
    for player in (ada, bob):
        player.post("/games")  # an address is noted once a day, not for each duel
    step("wait", ada.put, "/queue")
    duel = step("pair", bob.put, "/queue")["duel"]
    step("ready", ada.post, f"/duels/{duel['id']}/ready")
    step("start", bob.post, f"/duels/{duel['id']}/ready")
    Game.objects.filter(player=ada.user, duel_id=duel["id"]).update(score=8)
    mark_played(duel)
    clock.advance(183)
    step("end", schedule.settle_overdue)

    assert {name: count for name, count in statements.items() if count > AT_MOST[name]} == {}
    assert board("duel-score") == [("ada", 8)]
    assert [name for name, _ in board("rating")] == ["ada", "bob"]
