"""Duels whose clocks run out together are ended together."""

from datetime import timedelta

import psycopg
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from duel2048 import schedule
from duel2048.duels.models import Duel
from duel2048.games.models import Game
from tests.support.boards import board
from tests.support.scenes import invite_duel, quick_duel, start


def test_each_gets_its_own_result_from_one_set_of_statements(clock, new_player):
    players = [new_player(f"player{number}") for number in range(10)]
    pairs = list(zip(players[::2], players[1::2], strict=True))
    duels = [*(quick_duel(*pair) for pair in pairs[:3]), invite_duel(*pairs[3])]
    for duel, pair, scores in zip(duels, pairs, [(8, 4), (12, 16), (20, 20), (28, 24)], strict=False):
        for game, score in zip(start(clock, duel, *pair), scores, strict=True):
            Game.objects.filter(id=game["id"]).update(score=score, moves=10)
        clock.advance(-3)
    duels.append(quick_duel(*pairs[4]))  # in which nobody gets ready
    clock.advance(183)
    with CaptureQueriesContext(connection) as queries:
        schedule.settle_overdue()
    assert sum("INTO leaderboard_stats" in query["sql"] for query in queries) == 1

    ended = [players[0].get(f"/duels/{duel['id']}") for duel in duels]
    assert [duel["winner"] for duel in ended] == [players[0].id, players[3].id, None, players[6].id, None]
    changes = {side["user"]["id"]: side["rating_change"] for duel in ended for side in duel["players"]}
    assert [changes[player.id] for player in players] == [158, -158, -158, 158, 0, 0, None, None, None, None]
    stats = [players[0].get(f"/users/player{number}")["stats"] for number in range(10)]
    outcomes = [(each["duel_wins"], each["duel_losses"], each["duel_draws"]) for each in stats]
    won, lost, drawn, none = (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0)
    assert outcomes == [won, lost, lost, won, drawn, drawn, won, lost, none, none]
    assert dict(board("duel-score")) == {f"player{n}": score for n, score in enumerate([8, 4, 12, 16, 20, 20])}


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_one_that_somebody_holds_keeps_no_other_from_ending(clock, new_player):
    held, free = (invite_duel(new_player(f"host{n}"), new_player(f"guest{n}"))["id"] for n in range(2))
    clock.move_to(Duel.objects.get(id=free).due_at + timedelta(seconds=1))
    parameters = {name: connection.settings_dict[name.upper()] for name in ("host", "port", "user", "password")}
    with psycopg.connect(dbname=connection.settings_dict["NAME"], **parameters) as other:
        other.execute("SELECT FROM duels_duel WHERE id = %s FOR UPDATE", [held])
        schedule.settle_overdue()
        assert [Duel.objects.get(id=duel).status for duel in (held, free)] == ["waiting", "aborted"]
    schedule.settle_overdue()
    assert Duel.objects.get(id=held).status == "aborted"
