from uuid import uuid4

import pytest

from accounts.models import User
from duel2048 import schedule
from duel2048.engine.board import DIRECTIONS
from tests.support.bans import ban
from tests.support.scenes import invite_duel, start
from tests.support.winning import SEED, winning_slides

SAME = ("actions", "times_ms", "seed", "rules", "score", "board")


def race(clock, player, replay):
    duel = player.post("/duels", {"ghost": replay["game"], "size": replay["size"]}, expect=201)
    start(clock, duel, player)
    return duel


def assert_repeats(player, duel, original):
    replay = player.get(f"/games/{duel['players'][1]['game']}/replay")
    assert [replay[field] for field in SAME] == [original[field] for field in SAME]


def test_a_ghost_repeats_each_input_at_its_time(clock, recorded, ada, bob):
    before = bob.get("/me"), bob.get("/duels?mode=all")["results"][0]["players"], bob.get("/me/export")["games"]
    duel = race(clock, ada, recorded)
    ghost = duel["players"][1]
    assert (duel["kind"], duel["mode"], duel["commitment"]) == ("ghost", "mini", recorded["commitment"])
    assert ghost["ghost_of"] == {"game": recorded["game"], "user": recorded["player"]}
    assert (ghost["user"]["house"], ghost["user"]["bot"], ghost["house_level"]) == (True, True, None)

    seen = []
    for pause in (0.2, 7, 0.5, 2):
        clock.advance(pause)
        schedule.play_house()
        seen.append(ada.get(f"/duels/{duel['id']}")["players"][1]["seq"])
    assert seen == [4, 8, 12, 16]
    clock.advance(60)
    assert_repeats(ada, duel, recorded)
    assert before == (
        bob.get("/me"),
        bob.get("/duels?mode=all")["results"][0]["players"],
        bob.get("/me/export")["games"],
    )


def test_a_ghost_that_won_wins_again_and_can_itself_be_raced(clock, settings, monkeypatch, ada, bob, cyd):
    settings.PACE = 0
    monkeypatch.setattr("duel2048.games.store.new_seed", lambda: SEED)
    game, _ = start(clock, invite_duel(bob, cyd), bob, cyd)
    slides = winning_slides()
    for at in range(0, len(slides), 200):
        clock.advance(1)
        bob.send(game, *slides[at : at + 200])
    original = replay = bob.get(f"/games/{game['id']}/replay")
    settings.PACE = 20
    for _ in range(2):
        duel = race(clock, ada, replay)
        clock.advance(10)
        assert ada.get(f"/duels/{duel['id']}")["reason"] == "tile"
        assert_repeats(ada, duel, original)
        replay = ada.get(f"/games/{duel['players'][1]['game']}/replay")


def test_a_rematch_races_the_same_ghost(clock, recorded, ada):
    path = f"/duels/{race(clock, ada, recorded)['id']}"
    ada.post(f"{path}/resign")
    again = ada.get(f"/duels/{ada.post(f'{path}/rematch')['next']}")
    assert (again["kind"], again["players"][1]["ghost_of"]["game"]) == ("ghost", recorded["game"])
    start(clock, again, ada)
    clock.advance(60)
    assert_repeats(ada, again, recorded)


def test_a_player_can_race_their_own_game(clock, recorded, bob):
    duel = race(clock, bob, recorded)
    clock.advance(60)
    assert_repeats(bob, duel, recorded)


@pytest.mark.parametrize("fate", ["deleted", "banned"])
def test_a_ghost_outlasts_its_player(clock, recorded, ada, bob, cyd, fate):
    under_way = race(clock, ada, recorded)
    if fate == "deleted":
        User.objects.filter(id=bob.id).update(guest=True)  # who needs no password
        bob.delete("/me")
    else:
        ban(bob)
    later = race(clock, cyd, recorded)
    clock.advance(60)
    for player, duel in ((ada, under_way), (cyd, later)):
        assert_repeats(player, duel, recorded)
        shown = player.get("/me/export")["duels"][-1]["players"][1]["ghost_of"]["user"]
        assert shown["username"] == (None if fate == "deleted" else "bob")
    assert ada.post(f"/duels/{under_way['id']}/rematch")["next"]


def test_only_a_finished_duels_game_of_the_right_size_can_be_raced(clock, recorded, ada, bob, cyd):
    assert ada.post("/duels", {"ghost": recorded["game"]}, expect="wrong_size")["rules"] == recorded["rules"]
    ada.post("/duels", {"ghost": str(uuid4())}, expect="not_found")
    solo = ada.post(f"/games/{ada.post('/games')['id']}/end")
    ada.post("/duels", {"ghost": solo["id"]}, expect="invalid")
    aborted = invite_duel(bob, cyd)
    cyd.post(f"/duels/{aborted['id']}/resign")
    active, _ = start(clock, invite_duel(bob, cyd), bob, cyd)
    for game in (aborted["game"], active):
        ada.post("/duels", {"ghost": game["id"]}, expect="not_finished")
    assert ada.get("/duels?mode=all")["results"] == []


@pytest.mark.parametrize("stuck_after", [1, 20], ids=["before its last move", "after it"])
def test_a_stuck_player_waits_only_while_the_ghost_has_moves(clock, settings, recorded, ada, stuck_after):
    settings.PACE = 0
    duel = race(clock, ada, recorded)
    path, game = f"/duels/{duel['id']}", duel["game"]
    clock.advance(stuck_after)
    while game["status"] == "active":
        game = ada.send(game, *DIRECTIONS * 16)["game"]
    if stuck_after == 1:
        assert ada.get(path)["status"] == "active"
        clock.advance(8)
        schedule.play_house()
    ended = ada.get(path)
    leader = max(ended["players"], key=lambda player: player["score"])
    assert (ended["status"], ended["reason"], ended["winner"]) == ("finished", "stuck", leader["user"]["id"])
    assert_repeats(ada, duel, recorded)
