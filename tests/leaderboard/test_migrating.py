"""Rows as release 0.2.0 stored them."""

from datetime import UTC, datetime
from uuid import UUID

import pytest
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from leaderboard import ranks
from leaderboard.models import Entry, Exclusion, RatingChange
from tests.support.boards import Moderator, board, finish_duel, finish_solo, win_solo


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
    for query in ("size=4", "size=5"):
        assert board("score", query) == [("ada", 20_000), ("bob", 50)]
    assert board("score", "size=5&period=day") == [("ada", 100), ("bob", 50)]
    assert ada.get("/leaderboards/score?size=5&period=week&around=bob&limit=1")["results"][0]["rank"] == 2
    assert ada.get("/me")["stats"] == before
    assert [change.player_id for change in RatingChange.objects.all()] == [bob.user.id]


@pytest.mark.django_db(transaction=True)
def test_past_boards_come_back_from_their_results(clock, monkeypatch, ada, bob, cyd, new_player):
    def rows():
        columns = "ladder", "player", "value", "game_id", "achieved_at", "undos"
        return {(bytes(key), *row) for key, *row in Entry.objects.values_list("key", *columns)}

    monkeypatch.setattr(ranks, "BLOCK_SIZE", 1)
    robot = new_player(bot=True)
    for month, day, score in (1, 6, 300), (1, 7, 100), (1, 31, 500), (2, 1, 200):
        clock.move_to(datetime(2030, month, day, 23, 30, tzinfo=UTC))
        for player in ada, cyd, robot:
            finish_solo(player, score, undos=day % 3)
        win_solo(bob, moves=score, size=5)
        game = finish_solo(bob, 400)
    finish_duel(clock, ada, bob)
    Moderator().do("hide", game["id"])
    Moderator("max").do("ban", cyd.id)
    before = rows()
    try:
        call_command("migrate", "leaderboard", "0006", verbosity=0)
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM leaderboard_entry WHERE ladder BETWEEN 10000000 AND 203001310000000")
    finally:
        call_command("migrate", verbosity=0)
    assert rows() == before
    ranks.fold()
    (row,) = ada.get("/leaderboards/score?period=week&date=2030-01-09&around=ada&limit=1")["results"]
    assert (row["rank"], row["value"], row["undos"]) == (2, 100, 1)
