from uuid import UUID

import pytest

from duel2048 import schedule
from duel2048.common.events import topics
from duel2048.duels.locking import settle
from duel2048.duels.models import Duel, Seat
from tests.support.scenes import NEARLY_STUCK, NEARLY_WON, invite_duel, set_board


def result(duel):
    return duel["status"], duel["reason"], duel["winner"]


def test_building_2048_wins_whatever_the_scores(path, games, ada, bob):
    set_board(games[0], NEARLY_WON)
    set_board(games[1], NEARLY_WON, score=99_999)
    played = ada.send(games[0], "left", "down")
    assert (len(played["steps"]), played["stopped"]) == (1, "game_over")
    assert (played["game"]["status"], played["game"]["won"], played["game"]["result"]) == ("finished", True, None)
    bob.send(games[1], "left", expect="game_over")
    assert result(bob.get(path)) == ("finished", "tile", ada.id)


def test_the_clock_gives_it_to_the_higher_score(clock, path, games, ada, bob):
    set_board(games[1], NEARLY_WON, score=4)
    clock.advance(179.999)
    assert ada.get(path)["status"] == "active"
    clock.advance(0.002)
    assert result(ada.get(path)) == ("finished", "time", bob.id)


def test_equal_scores_are_a_draw(clock, path, games, ada):
    clock.advance(180)
    assert result(ada.get(path)) == ("finished", "time", None)
    assert ada.get("/me")["stats"]["duel_draws"] == 1


def test_one_stuck_player_waits_for_the_other(path, games, ada, bob):
    set_board(games[0], NEARLY_STUCK, score=100)
    set_board(games[1], NEARLY_STUCK)
    stuck = ada.send(games[0], "left")["game"]
    assert (stuck["status"], stuck["seed"], stuck["legal"]) == ("finished", None, [])
    duel = bob.get(path)
    assert (duel["status"], [player["stuck"] for player in duel["players"]]) == ("active", [True, False])
    bob.send(games[1], "left")
    assert result(bob.get(path)) == ("finished", "stuck", ada.id)


def test_resigning_in_the_countdown_loses(path, ada, bob):
    ada.post(f"{path}/ready")
    bob.post(f"{path}/ready")
    assert result(ada.post(f"{path}/resign")) == ("finished", "resigned", bob.id)


def test_resigning_after_the_end_changes_nothing(path, games, ada, bob):
    ended = ada.post(f"{path}/resign")
    again = bob.post(f"{path}/resign")
    assert (again["version"], again["winner"]) == (ended["version"], bob.id)


def test_leaving_a_waiting_duel_aborts_it(path, ada):
    duel = ada.post(f"{path}/resign")
    assert (*result(duel), duel["rematch_until"]) == ("aborted", "left", None, None)
    assert ada.get("/me")["stats"]["duels"] == 0


def test_not_being_ready_in_time_aborts_it(clock, path, ada):
    clock.advance(600)
    assert result(ada.post(f"{path}/ready")) == ("aborted", "no_show", None)


def test_an_input_at_the_deadline_is_refused_and_ends_the_duel(clock, duel, games, ada):
    clock.advance(180)
    refusal = ada.send(games[0], "left", seq=1, expect="game_over")
    assert (refusal["game"]["status"], refusal["game"]["seq"]) == ("finished", 0)
    assert Duel.objects.get(id=duel["id"]).reason == "time"


def test_reading_a_game_ends_its_overdue_duel(clock, games, ada):
    clock.advance(180)
    assert ada.get(f"/games/{games[0]['id']}")["status"] == "finished"


def test_the_sweep_sets_a_timer_for_what_is_about_to_end_and_ends_what_is_late(clock, duel, games):
    timers = []
    clock.advance(179)
    schedule.sweep(timers.append)
    row = Duel.objects.get(id=duel["id"])
    assert (timers, row.status) == ([row.ends_at], "active")
    assert settle(row.id)[row.id].duel.status == "active"
    clock.advance(1)
    schedule.sweep(timers.append)
    assert (len(timers), Duel.objects.get(id=duel["id"]).status) == (1, "finished")


@pytest.mark.django_db(transaction=True)
def test_settling_twice_ends_it_once(clock, duel, games, ada, published):
    clock.advance(180)
    published.clear()
    duel_id = Duel.objects.get().id
    settle(duel_id)
    settle(duel_id)
    assert sum(event.subject == event.topic == topics.duel(UUID(duel["id"])) for event in published) == 1
    assert ada.get("/me")["stats"]["duels"] == 1


def test_duels_that_fall_due_together_share_a_timer_and_each_get_their_own_ending(clock, new_player):
    pairs = [(new_player(), new_player()) for _ in range(3)]
    duels = [invite_duel(*pair) for pair in pairs]
    for number, (duel, pair) in enumerate(zip(duels, pairs, strict=True)):
        games = [player.post(f"/duels/{duel['id']}/ready")["game"] for player in pair]
        set_board(games[number % 2], NEARLY_WON, score=4)
        clock.advance(0.01)
    clock.advance(182.5)
    timers = []
    schedule.sweep(timers.append)
    assert timers == [Duel.objects.get(id=duels[-1]["id"]).ends_at]
    clock.advance(1)
    schedule.settle_overdue()
    winners = [Duel.objects.get(id=duel["id"]).winner_id for duel in duels]
    assert winners == [pairs[0][0].user.id, pairs[1][1].user.id, pairs[2][0].user.id]


def test_a_duel_that_cannot_end_holds_up_no_other(clock, duel, new_player):
    other = invite_duel(new_player(), new_player())
    Seat.objects.filter(duel=duel["id"], side=1).delete()
    clock.advance(600)
    schedule.settle_overdue()
    assert Duel.objects.get(id=other["id"]).status == "aborted"
    assert Duel.objects.get(id=duel["id"]).status == "waiting"
