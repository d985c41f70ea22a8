"""Modes and other rules, by the queue, by invite and through a rematch."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from duel2048.duels.models import Duel
from duel2048.engine.replay import check
from duel2048.engine.replay_file import replay_from
from duel2048.games.models import Game
from duel2048.lobby import queue
from duel2048.lobby.models import Invite
from tests.support.boards import board
from tests.support.players import Player
from tests.support.scenes import invite_duel, nearly_won, quick_duel, set_board, start

pytestmark = pytest.mark.usefixtures("clock")

MODES = {
    "classic": {"size": 4, "goal": 2048, "seconds": 180},
    "blitz": {"size": 4, "goal": 512, "seconds": 60},
    "mini": {"size": 3, "goal": 256, "seconds": 60},
    "big": {"size": 5, "goal": 2048, "seconds": 180},
}


def rematch(duel, *players):
    for player in players:
        again = player.post(f"/duels/{duel['id']}/rematch")["next"]
    return players[0].get(f"/duels/{again}")


def test_the_config_lists_the_modes(nobody):
    assert nobody.get("/config")["modes"] == MODES


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_is_won_at_its_goal_and_only_classic_is_rated(clock, ada, bob, mode):
    duel = quick_duel(ada, bob, mode=mode)
    assert (duel["mode"], duel["rules"], duel["game"]["rules"]) == (mode, MODES[mode], MODES[mode])
    hers, _ = start(clock, duel, ada, bob)
    set_board(hers, nearly_won(duel["rules"]))
    ada.send(hers, "left")
    ended = bob.get(f"/duels/{duel['id']}")
    assert (ended["reason"], ended["winner"], ended["rated"]) == ("tile", ada.id, mode == "classic")
    assert {name: board("duel-score", f"mode={name}") for name in MODES} == {
        name: [("ada", MODES[mode]["goal"])] * (name == mode) for name in MODES
    }
    assert board("duel-score") == board("duel-score", "mode=classic")
    again = rematch(duel, ada, bob)
    assert (again["mode"], again["rules"], again["rated"]) == (mode, MODES[mode], mode == "classic")


def test_each_mode_has_a_queue_of_its_own(clock, nobody, ada, bob, cyd, new_player):
    bot = new_player(bot=True)
    replies = [ada.put("/queue"), bob.put("/queue", {"mode": "mini"}), bot.put("/queue", {"mode": "big"})]
    assert [(reply["mode"], reply["others"]) for reply in replies] == [("classic", 0), ("mini", 0), ("big", 0)]
    far_ahead = new_player(rating=3000)
    assert far_ahead.put("/queue", {"mode": "mini"})["others"] == 1
    far_ahead.delete("/queue")
    clock.advance(6)
    queue.pair_waiting()
    assert nobody.get("/queue") == cyd.get("/queue") == {"waiting": {"classic": 1, "blitz": 0, "mini": 1, "big": 0}}
    assert bot.get("/queue") == {"waiting": {"classic": 0, "blitz": 0, "mini": 0, "big": 1}}
    duel = cyd.put("/queue", {"mode": "mini"})["duel"]
    assert {player["user"]["id"] for player in duel["players"]} == {bob.id, cyd.id}
    clock.advance(15)
    assert set(nobody.get("/queue")["waiting"].values()) == {0}


def test_another_mode_replaces_the_ticket_and_starts_the_wait_again(clock, ada, new_player):
    ada.put("/queue")
    clock.advance(6)
    ada.put("/queue", {"mode": "blitz"})
    assert ada.get("/queue")["waiting"] == {"classic": 0, "blitz": 1, "mini": 0, "big": 0}
    assert new_player(rating=3000).put("/queue", {"mode": "blitz"})["status"] == "waiting"


@pytest.mark.parametrize(
    ("asked", "rules", "mode"),
    [
        ({}, (4, 2048, 180), "classic"),
        ({"mode": None, "rules": None}, (4, 2048, 180), "classic"),
        ({"rules": {}}, (4, 2048, 180), "classic"),
        ({"mode": "blitz"}, (4, 512, 60), "blitz"),
        ({"rules": {"size": 3}}, (3, 256, 180), None),
        ({"rules": {"size": 3, "goal": None, "seconds": 60}}, (3, 256, 60), "mini"),
        ({"rules": {"size": 3, "goal": 1024, "seconds": 10}}, (3, 1024, 10), None),
        ({"rules": {"size": 8, "goal": 65536, "seconds": 3600}}, (8, 65536, 3600), None),
    ],
)
def test_an_invite_gives_a_duel_by_its_rules(clock, ada, bob, asked, rules, mode):
    invite = ada.post("/invites", asked)
    duel = bob.post(f"/invites/{invite['code']}/accept", {"size": rules[0]})
    assert [(tuple(shown["rules"].values()), shown["mode"]) for shown in (invite, duel)] == [(rules, mode)] * 2
    hers, _ = start(clock, duel, ada, bob)
    clock.advance(rules[2] - 0.01)
    ada.send(hers, "left", "down")
    clock.advance(0.01)
    assert ada.get(f"/duels/{duel['id']}")["reason"] == "time"
    replay = ada.get(f"/games/{hers['id']}/replay")
    assert (replay["rules"], check(replay_from(replay))) == (duel["rules"], [])


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"mode": "huge"}, "mode"),
        ({"mode": ["mini"]}, "mode"),
        ({"mode": "mini", "rules": {}}, "rules"),
        ({"rules": "mini"}, "rules"),
        ({"rules": [3]}, "rules"),
        *(({"rules": {"size": size}}, "rules.size") for size in (2, 9, True, "large")),
        *(({"rules": {"goal": goal}}, "rules.goal") for goal in (16, 100, 131072, {})),
        ({"rules": {"size": 3, "goal": 2048}}, "rules.goal"),
        *(({"rules": {"seconds": seconds}}, "rules.seconds") for seconds in (9, 3601, 10.5)),
    ],
)
def test_rules_out_of_range_name_their_field(ada, asked, field):
    assert list(ada.post("/invites", asked, expect="invalid")["errors"]) == [field]
    assert ada.get("/invites")["results"] == []


def test_an_unknown_mode_takes_no_ticket(ada):
    assert "classic, blitz, mini, big" in ada.put("/queue", {"mode": "all"}, expect="invalid")["detail"]
    assert set(ada.get("/queue")["waiting"].values()) == {0}


def test_an_invite_is_accepted_only_at_its_own_size(ada, bob):
    code = ada.post("/invites", {"mode": "big"})["code"]
    for body in (None, {"size": 3}):
        assert bob.post(f"/invites/{code}/accept", body, expect="wrong_size")["rules"] == MODES["big"]
    assert bob.get(f"/invites/{code}")["status"] == "open"
    duel = bob.post(f"/invites/{code}/accept", {"size": 5})
    assert bob.post(f"/invites/{code}/accept", {"size": 5})["id"] == duel["id"]
    bob.post(f"/invites/{code}/accept", expect="wrong_size")


def test_inviting_a_player_again_by_other_rules_replaces_the_invite(ada, bob):
    first = ada.post("/invites", {"to": "bob", "mode": "mini"})
    assert ada.post("/invites", {"to": "bob", "rules": MODES["mini"]}) == first
    second = ada.post("/invites", {"to": "bob"})
    assert bob.get("/invites")["results"] == [second]
    assert bob.get(f"/invites/{first['code']}")["status"] == "cancelled"


def test_the_lists_of_duels_keep_to_what_was_asked_for(clock, nobody, ada, bob):
    for mode in ("blitz", "mini", "classic"):
        duel = quick_duel(ada, bob, mode=mode)
        start(clock, duel, ada, bob)
        live = {query: nobody.get(f"/duels?live=true{query}")["results"] for query in ("", "&mode=mini", "&mode=all")}
        assert [len(duels) for duels in live.values()] == [mode == "classic", mode == "mini", 1]
        ada.post(f"/duels/{duel['id']}/resign")
    own = [ada.get(f"/duels?{query}")["results"] for query in ("", "mode=mini", "mode=all")]
    assert [[duel["mode"] for duel in duels] for duels in own] == [
        ["classic", "blitz"],
        ["mini"],
        ["classic", "mini", "blitz"],
    ]


def test_the_queue_gives_a_duel_of_another_size_only_to_a_client_that_asked(ada, bob):
    duel, other_client = quick_duel(ada, bob, mode="mini"), Player(ada.user)
    for client in (ada, other_client):
        client.put("/queue", expect="player_busy")
        assert client.put("/queue", {"mode": "mini"})["duel"]["id"] == duel["id"]
        assert client.delete("/queue")["duel"]["id"] == duel["id"]


def test_a_change_of_the_setting_alters_no_invite_duel_or_rematch(clock, settings, ada, bob):
    settings.DUEL_SECONDS = 5
    code = ada.post("/invites")["code"]
    settings.DUEL_SECONDS = 7200
    duel = bob.post(f"/invites/{code}/accept")
    for _ in range(2):
        assert (duel["mode"], duel["rules"]["seconds"]) == ("classic", 5)
        start(clock, duel, ada, bob)
        clock.advance(5)
        assert ada.get(f"/duels/{duel['id']}")["reason"] == "time"
        duel = rematch(duel, ada, bob)
    assert ada.post("/invites")["rules"]["seconds"] == 7200


def store_lengths():
    migration = import_module("duel2048.duels.migrations.0008_lengths_of_started_duels")
    migration.store_lengths(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize("seconds", [3, 86_400])
def test_a_duel_from_before_rules_were_stored_has_the_length_of_its_clock(clock, settings, ada, bob, seconds):
    settings.DUEL_SECONDS = seconds
    duel = invite_duel(ada, bob)
    hers, _ = start(clock, duel, ada, bob)
    ada.post(f"/duels/{duel['id']}/resign")
    for model in (Duel, Game):
        model.objects.update(seconds=None)
    settings.DUEL_SECONDS = 180
    store_lengths()
    replay = ada.get(f"/games/{hers['id']}/replay")
    shown = [ada.get(f"/duels/{duel['id']}"), ada.get(f"/games/{hers['id']}"), replay, rematch(duel, ada, bob)]
    assert [each["rules"]["seconds"] for each in shown] == [seconds] * 4
    assert check(replay_from(replay)) == []


def test_migrating_fixes_the_length_of_what_has_not_started(clock, settings, ada, bob, cyd, new_player):
    running = invite_duel(cyd, new_player())
    start(clock, running, *(Player(seat.user) for seat in Duel.objects.get().seats.all()))
    waiting, invite = invite_duel(ada, bob), ada.post("/invites")
    for model in (Duel, Game, Invite):
        model.objects.update(seconds=None)
    settings.DUEL_SECONDS = 7
    for name in ("duels.migrations.0004_lengths_of_unstarted_duels", "lobby.migrations.0004_lengths_of_invites"):
        import_module(f"duel2048.{name}").keep_lengths(apps, SimpleNamespace(connection=connection))
    settings.DUEL_SECONDS = 99
    store_lengths()
    duel = ada.get(f"/duels/{waiting['id']}")
    shown = [duel, duel["game"], ada.get(f"/invites/{invite['code']}"), ada.get(f"/duels/{running['id']}")]
    assert [each["rules"]["seconds"] for each in shown] == [7, 7, 7, 180]
