from datetime import timedelta
from uuid import uuid4

import pytest

from duel2048 import schedule
from duel2048.duels import interruptions
from duel2048.duels.models import Uptime
from duel2048.gateway import presence
from tests.support.scenes import mark_played, quick_duel, start


@pytest.fixture
def serve(clock):
    """Lets time pass with a server running."""

    def run(seconds):
        interruptions.note_serving()
        for _ in range(seconds):
            clock.advance(1)
            interruptions.note_serving()

    return run


@pytest.fixture
def path(clock, serve, ada, bob):
    """A rated duel, five seconds in, which Ada leads."""
    serve(1)
    duel = quick_duel(ada, bob)
    game, _ = start(clock, duel, ada, bob)
    serve(5)
    assert ada.send(game, *["left", "down", "right", "up"] * 10)["game"]["score"]
    mark_played(duel)
    return f"/duels/{duel['id']}"


def standing(duel):
    return duel["interrupted"], duel["rated"]


def sweep():
    schedule.sweep(lambda moment: None)


@pytest.mark.parametrize("ended_by", ["the worker", "a read", "the server's return"])
def test_a_duel_that_ran_out_in_an_outage_has_its_winner_and_moves_no_rating(clock, serve, path, ada, bob, ended_by):
    clock.advance(200)
    {"the worker": sweep, "a read": lambda: None, "the server's return": lambda: serve(0)}[ended_by]()
    duel = ada.get(path)
    assert (standing(duel), duel["reason"], duel["winner"]) == ((True, False), "time", ada.id)
    assert [(player["rating_change"], player["user"]["rating"]) for player in duel["players"]] == [(None, 1500)] * 2
    assert ada.get("/me")["stats"]["duel_wins"] == 1


def test_the_workers_sweeps_do_not_pass_for_a_server(clock, path, ada):
    for _ in range(12):
        clock.advance(1)
        sweep()
    assert standing(ada.post(f"{path}/resign")) == (True, False)


def test_players_are_told_when_a_server_is_back_and_play_on(clock, serve, path, ada, bob):
    before = ada.get(path)
    clock.advance(12)
    serve(0)
    duel = ada.get(path)
    assert (standing(duel), duel["status"], duel["version"]) == ((True, False), "active", before["version"] + 1)
    assert bob.send(bob.get(path)["game"], "left", "down")["steps"]
    assert standing(bob.post(f"{path}/resign")) == (True, False)


@pytest.mark.parametrize(("outages", "interrupted"), [([10], False), ([4, 4], False), ([8, 8], True)])
def test_only_more_than_ten_seconds_in_all_count(clock, serve, path, ada, outages, interrupted):
    for seconds in outages:
        clock.advance(seconds)
        serve(2)
    assert standing(ada.post(f"{path}/resign")) == (interrupted, not interrupted)


def test_an_outage_counts_only_up_to_the_deadline(clock, serve, path, ada):
    serve(174)
    clock.advance(3600)
    serve(0)
    assert standing(ada.get(path)) == (False, True)


def test_an_outage_counts_only_from_the_start(settings, clock, serve, ada, bob):
    settings.COUNTDOWN_SECONDS = 30
    serve(1)
    duel = quick_duel(ada, bob)
    start(clock, duel, ada, bob)
    mark_played(duel)
    clock.advance(35)
    serve(20)
    assert standing(ada.post(f"/duels/{duel['id']}/resign")) == (False, True)


def test_time_before_any_server_kept_a_record_is_no_outage(clock, serve, ada, bob):
    duel = quick_duel(ada, bob)
    start(clock, duel, ada, bob)
    mark_played(duel)
    clock.advance(100)
    serve(0)
    assert standing(ada.post(f"/duels/{duel['id']}/resign")) == (False, True)


def test_a_servers_own_lease_does_not_cover_up_an_outage(clock, path, ada):
    presence.renew(uuid4(), [])
    clock.advance(12)
    sweep()
    presence.renew(uuid4(), [])
    assert standing(ada.get(path)) == (True, False)


def test_old_records_go_but_not_the_one_before_a_long_outage(clock, serve, path, ada):
    clock.move_to(clock.now() + timedelta(days=30))
    serve(0)
    assert standing(ada.get(path)) == (True, False)
    clock.advance(60)
    serve(0)
    assert Uptime.objects.count() == 2
