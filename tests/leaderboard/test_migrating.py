"""Rows as release 0.2.0 stored them."""

from uuid import UUID

import pytest
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from leaderboard import ranks
from leaderboard.models import Exclusion, RatingChange
from tests.support.boards import board, finish_duel, finish_solo, win_solo


@pytest.mark.django_db(transaction=True)
def test_boards_keep_their_rows_and_hidden_games_and_orphaned_ratings_go(clock, ada, bob, cyd):
    for size in (4, 5):
        finish_solo(ada, 100, size), finish_solo(bob, 50, size)
    ranks.fold()
    before = ada.get("/me")["stats"]
    hidden = [win_solo(ada, size=size) for size in (4, 5, 6)]
    Exclusion.objects.bulk_create(Exclusion(game_id=UUID(game["id"]), cause="hidden") for game in hidden)
    finish_duel(clock, bob, cyd)
    User.objects.filter(id=cyd.id).update(deleted=True)
    try:
        call_command("migrate", "leaderboard", "0004", verbosity=0)
        with connection.cursor() as cursor:
            cursor.execute("SELECT ladder FROM leaderboard_block")
            assert {0, 200, 203001022200} <= {ladder for (ladder,) in cursor.fetchall()}
    finally:
        call_command("migrate", verbosity=0)
    for query in ("size=4", "size=5", "size=5&period=day"):
        assert board("score", query) == [("ada", 20_000), ("bob", 50)]
    assert ada.get("/leaderboards/score?size=5&period=week&around=bob&limit=1")["results"][0]["rank"] == 2
    assert ada.get("/me")["stats"] == before
    assert [change.player_id for change in RatingChange.objects.all()] == [bob.user.id]
