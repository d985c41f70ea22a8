"""Round robin, Swiss and knockout, through the API."""

import csv
import io
import json
import random
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import uuid4

import pytest

from accounts.models import User
from duel2048.arenas import downloads, formats, room
from duel2048.common.limits import RATES, Limits, load
from duel2048.common.limits.lateness import ARRIVED_AT
from duel2048.duels.models import Duel, Lateness, Uptime
from duel2048.engine.replay import check
from duel2048.engine.replay_file import read_replay
from duel2048.games.models import Game
from duel2048.gateway.models import Process
from duel2048.moderation.models import Act
from tests.support.arenas import begin, create, join, standings, sweep, under_way
from tests.support.bans import ban
from tests.support.boards import Moderator
from tests.support.scenes import make_moves, start
from tests.support.tournaments import recount, rounds, table

IN_ROUNDS = ["round_robin", "swiss", "knockout"]


class Tournament:
    """Its players are by seed, from 1."""

    def __init__(self, clock, host, players, format, **body):
        self.clock, self.host, self.players = clock, host, dict(enumerate(players, 1))
        self.arena = host.post("/arenas", {"name": "Cup", "format": format} | body)
        self.path = f"/arenas/{self.arena['id']}"
        join(self.arena, *players)

    def __getitem__(self, seed):
        return self.players[seed]

    def start(self):
        self.host.post(f"{self.path}/start")
        return self

    def read(self, *fields):
        return tuple(map(self.host.get(self.path).get, fields))

    def come(self, *seeds):
        for seed in seeds or self.players:
            self[seed].request("PUT", "/queue", {"arena": self.arena["id"]})
        sweep(self.clock)

    def duel_of(self, seed):
        return next(duel for duel in under_way(self.host, self.arena) if self[seed].id in ids_in(duel))

    def win(self, seed, score=100):
        duel = self.duel_of(seed)
        begin(duel, self.players.values(), [score * (player == self[seed].id) for player in ids_in(duel)])
        loser = next(each for each in self.players.values() if each.id in ids_in(duel) and each != self[seed])
        return loser.post(f"/duels/{duel['id']}/resign")

    def draw(self, seed):
        duel = self.duel_of(seed)
        begin(duel, self.players.values(), (8, 8))
        sweep(self.clock, 184)

    def play_out(self, *seeds):
        """The higher seed wins each duel."""
        for _ in range(10):
            self.come(*seeds)
            if self.read("status") == ("finished",):
                return
            for duel in under_way(self.host, self.arena):
                self.win(next(seed for seed, player in self.players.items() if player.id == ids_in(duel)[0]))
        pytest.fail("It has stalled.")

    def round(self, number=0):
        return [(*each["seeds"], each["outcome"]) for each in rounds(self.host, self.arena)[number - 1]]

    def column(self, name):
        return {row["seed"]: row[name] for row in standings(self.host, self.arena)}

    def void(self, duel, expect=None):
        return self.host.post(f"{self.path}/duels/{duel['id']}/void", {"reason": "A laptop died."}, expect)

    def equals_a_recount(self, *without):
        entered = [player.id for seed, player in self.players.items() if seed not in without]
        assert table(self.host, self.arena) == recount(self.host, self.arena, entered)


def ids_in(duel):
    return [side["user"]["id"] for side in duel["players"]]


@pytest.fixture
def new(clock, host, new_player):
    def new(format, players, **body):
        return Tournament(clock, host, [new_player() for _ in range(players)], format, **body)

    return new


@pytest.mark.parametrize(
    ("format", "count", "order"), [("round_robin", 5, 12345), ("swiss", 3, 1), ("knockout", 3, 12)]
)
def test_five_play_each_format_to_its_end(new, format, count, order):
    cup = new(format, 5)
    assert cup.read("status", "round", "rounds", "host_starts") == ("scheduled", 0, count, True)
    cup.start().play_out()
    assert cup.read("round", "rounds", "entry", "host_starts") == (count, count, "closed", False)
    assert "".join(map(str, cup.column("rank"))).startswith(str(order))
    assert set(cup.column("streak").values()) == {False}
    cup.equals_a_recount()
    cup[1].put("/queue", {"arena": cup.arena["id"]}, "arena_closed")
    first = cup.host.get(f"{cup.path}/rounds?limit=2")
    assert [each["round"] for each in first["results"] + cup.host.get(first["next"])["results"]] == [1, 2, 3, 4][:count]
    assert [each["round"] for each in cup.host.get(f"{cup.path}/rounds?round=2")["results"]] == [2]


def test_a_knockout_is_seeded_by_rating_and_tells_each_what_comes_next(new):
    cup = new("knockout", 3)
    assert cup[1].get(cup.path)["me"]["next"]["step"] == "wait"
    User.objects.filter(id=cup[3].id).update(rating=2000)
    cup.players = {1: cup[3], 2: cup[1], 3: cup[2]}
    nexts = cup.start().column("next")
    assert {seed: each["step"] for seed, each in nexts.items()} == {1: "bye", 2: "meet", 3: "meet"}
    assert (nexts[2]["opponent"]["id"], cup.round()) == (cup[3].id, [(1, "bye"), (2, 3, None)])
    version = cup.read("version")
    cup.win(3)
    assert {seed: each["step"] for seed, each in cup.column("next").items()} == {1: "bye", 2: "out", 3: "wait"}
    assert cup.read("version") > version
    cup[2].put("/queue", {"arena": cup.arena["id"]}, "arena_closed")


def test_a_draw_in_a_knockout_is_played_again_and_after_three_the_higher_seed_goes_on(new):
    cup = new("knockout", 2).start()
    for _ in range(3):
        assert cup.round() == [(1, 2, None)]
        cup.come()
        cup.draw(1)
    assert (cup.round(), cup.column("points"), cup.read("status")) == ([(1, 2, "seed")], {1: 3, 2: 3}, ("finished",))
    assert cup.column("rank") == {1: 1, 2: 2}
    cup.equals_a_recount()


def test_draws_pay_in_a_knockout_but_put_nobody_above_one_who_went_further(new):
    cup = new("knockout", 6).start()
    cup.win(3)
    for _ in range(2):
        cup.draw(4)
        cup.come()
    assert rounds(cup.host, cup.arena)[0][1]["points"] == [2, 2]
    cup.win(4)
    assert list(cup.column("points").items())[-2:] == [(5, 2), (6, 0)]
    cup.play_out()
    assert list(cup.column("points").items()) == [(1, 6), (2, 4), (4, 4), (3, 2), (5, 2), (6, 0)]
    cup.equals_a_recount()


def test_a_draw_is_a_point_each_time(new):
    cup = new("round_robin", 3).start()
    for seed in (2, 1, 1):
        cup.come()
        cup.draw(seed)
    assert cup.column("points") == {1: 4, 2: 4, 3: 4}
    cup.equals_a_recount()


def test_a_tie_in_a_round_robin_goes_to_whoever_won_their_duel_before_the_score(new):
    cup = new("round_robin", 4).start()
    for winners in ((4, 2), (2, 1), (1, 3)):
        cup.come()
        for seed in winners:
            cup.win(seed, 100 * seed)
    cup.come()
    assert list(cup.column("points").items()) == [(1, 4), (2, 4), (3, 2), (4, 2)]
    cup.equals_a_recount()


@pytest.mark.parametrize(("format", "neither"), [("swiss", "absent"), ("knockout", "seed")])
def test_no_ticket_a_minute_into_a_round_gives_a_walkover(clock, new, format, neither):
    cup = new(format, 4)
    clock.advance(20)
    cup.start()
    clock.advance(58)
    cup.come(4)
    assert {outcome for *_, outcome in cup.round(1)} == {None}
    sweep(clock)
    assert {outcome for *_, outcome in cup.round(1)} == {"walkover", neither}
    assert (cup.column("points")[4], cup.column("walkovers")[4], cup.read("round")) == (2, 1, (2,))


def test_missing_the_ready_screen_or_resigning_at_once_gives_a_walkover(clock, new):
    cup = new("swiss", 4, rounds=1).start()
    cup[3].post(f"/duels/{cup.duel_of(3)['id']}/ready")
    duel = cup.duel_of(2)
    begin(duel, cup.players.values(), moves=0)
    cup[2].post(f"/duels/{duel['id']}/resign")
    sweep(clock, 24)
    assert (cup.column("points"), cup.read("status")) == ({1: 0, 2: 0, 3: 2, 4: 2}, ("finished",))
    cup.equals_a_recount()


@pytest.mark.parametrize("format", IN_ROUNDS)
@pytest.mark.parametrize("waited", [2, 12])
def test_a_ready_that_arrived_in_time_takes_back_the_walkover_however_late_it_is_served(clock, new, format, waited):
    cup = new(format, 2).start()
    path = f"/duels/{cup.duel_of(1)['id']}/ready"
    cup[1].post(path)
    clock.advance(19.5)
    arrived_at = clock.now()
    sweep(clock)
    assert cup.round() == [(1, 2, "walkover")]
    if waited > 2:
        until = arrived_at + timedelta(seconds=waited)
        Lateness.objects.create(id=uuid4(), since=arrived_at, until=until, for_moves=False)
    sweep(clock, waited - 1)
    arrival = ARRIVED_AT.set(arrived_at)
    cup[2].post(path)
    ARRIVED_AT.reset(arrival)
    cup.come()
    cup.win(2)
    sweep(clock)
    assert (cup.column("points"), cup.read("status")) == ({2: 2, 1: 0}, ("finished",))
    cup.equals_a_recount()


def test_missing_three_duels_does_not_cost_the_next_round(clock, settings, new):
    cup = new("round_robin", 6).start()
    settings.RATE_LIMITS = True
    for _ in range(3):
        cup.come()
        sweep(clock, 24)
    assert cup.read("round") == (4,)
    cup.come()
    cup.win(6)
    assert cup.column("points")[6] == 2


@pytest.mark.parametrize("body", [{"format": "swiss"}, {"format": "arena", "minutes": 30}])
@pytest.mark.parametrize(("servers", "made"), [(1, [2, 3, 3, 4]), (2, [4, 6, 6, 7])])
def test_a_large_start_adds_duels_by_degrees_and_none_while_full(
    clock, monkeypatch, host, new_player, body, servers, made
):
    monkeypatch.setattr(room, "AT_ONCE", 2)
    monkeypatch.setattr(room, "ADDED_AT_A_TIME", 1)
    for _ in range(servers):
        Process.objects.create(id=uuid4(), alive_until=clock.now() + timedelta(hours=1))
    starts_at = (clock.now() + timedelta(seconds=1)).isoformat()
    cup, counts = Tournament(clock, host, [new_player() for _ in range(14)], starts_at=starts_at, **body), []
    for full in (False, False, True, False):
        clock.advance(2)
        if full:
            load.say_full()
        sweep(clock, 0)
        counts.append(len(under_way(host, cup.arena)))
    assert counts == made


def test_an_export_has_the_players_own_pairings(new):
    cup = new("knockout", 3).start()
    cup.play_out()
    (entry,) = cup[1].get("/me/export")["arenas"]
    own = [(each["round"], pairing["outcome"]) for each in entry["rounds"] for pairing in each["pairings"]]
    assert own == [(1, "bye"), (2, "win")]


@pytest.mark.parametrize("format", IN_ROUNDS)
def test_an_interrupted_duel_is_played_again(new, format):
    cup = new(format, 2).start()
    Duel.objects.update(interrupted=True)
    cup.win(2)
    assert (cup.round(), cup.column("score")) == ([(1, 2, None)], {1: 0, 2: 0})
    cup.play_out()
    assert cup.column("points") == {1: 2, 2: 0}
    cup.equals_a_recount()


@pytest.mark.parametrize("pause", ["outage", "ban of the host", "cancelling"])
def test_time_in_which_nobody_could_come_costs_nobody_a_walkover(clock, new, pause):
    cup = new("knockout", 2)
    clock.advance(20)
    cup.start()
    if pause == "outage":
        Uptime.objects.create(since=clock.now(), until=clock.now())
        Uptime.objects.create(since=clock.now() + timedelta(seconds=100), until=clock.now() + timedelta(hours=1))
        clock.advance(100)
    elif pause == "cancelling":
        mo = Moderator()
        act = mo.do("cancel", cup.arena["id"])
        sweep(clock, 100)
        mo.do("reverse", act.id)
    else:
        ban(cup.host)
        sweep(clock, 100)
        ban(cup.host, None)
    sweep(clock, 55)
    assert cup.round() == [(1, 2, None)]
    sweep(clock, 6)
    assert cup.round() == [(1, 2, "seed")]


@pytest.mark.parametrize(("say_busy", "seconds_left"), [(load.say_full, 59), (load.say_no_room, 14)])
def test_a_ticket_that_is_refused_as_busy_costs_nobody_a_walkover(clock, new, say_busy, seconds_left):
    cup = new("knockout", 2)
    clock.advance(20)
    cup.start()
    clock.advance(60)
    say_busy()
    sweep(clock, 0)
    sweep(clock, seconds_left)
    assert cup.round() == [(1, 2, None)]
    sweep(clock, 2)
    assert cup.round() == [(1, 2, "seed")]


@pytest.mark.parametrize("format", IN_ROUNDS)
@pytest.mark.parametrize("way", ["removed", "banned", "deleted"])
def test_nobody_waits_for_a_player_who_has_gone(clock, new, format, way):
    cup = new(format, 4).start()
    cup.win(1)
    cup.win(2)
    if way == "removed":
        cup.host.delete(f"{cup.path}/players/{cup[2].id}")
    elif way == "banned":
        ban(cup[2])
    else:
        User.objects.filter(id=cup[2].id).update(guest=True)
        cup[2].delete("/me")
    cup.play_out(1, 3, 4)
    theirs = [each[-1] for number in range(2, cup.read("round")[0] + 1) for each in cup.round(number) if 2 in each]
    assert theirs == {"round_robin": ["walkover"] * 2, "swiss": [], "knockout": ["walkover"]}[format]
    cup.equals_a_recount(*(() if way == "deleted" else (2,)))


@pytest.mark.parametrize("way", ["removed", "banned"])
def test_a_nickname_leaves_every_list_with_its_players_row(new, way):
    cup = new("round_robin", 2)
    cup[2].put("/queue", {"arena": cup.arena["id"], "nickname": "Rudeword"})
    duel = cup.start().duel_of(2)
    paths = [f"{cup.path}/{each}" for each in ("standings", "rounds", "duels", "duels.csv", "replays.json")]

    def naming():
        replies = {path: cup[1].request("GET", path) for path in (cup.path, f"/duels/{duel['id']}", *paths)}
        return [path for path, reply in replies.items() if b"Rudeword" in reply.getvalue()]

    assert len(naming()) == 7
    if way == "removed":
        cup.host.delete(f"{cup.path}/players/{cup[2].id}")
    else:
        ban(cup[2])
    assert naming() == []


@pytest.mark.parametrize("format", ["round_robin", "swiss"])
def test_a_void_duel_pays_neither_and_a_moderator_can_reverse_it(new, format):
    cup, mo = new(format, 4).start(), Moderator()
    cup.void(cup.duel_of(1), "not_finished")
    duel = cup.win(1)
    cup.play_out()
    before = table(cup.host, cup.arena)
    cup[1].post(f"{cup.path}/duels/{duel['id']}/void", expect="forbidden")
    assert [cup.void(duel)["voided"] for _ in range(2)] == [True, True]
    assert (cup.round(1).count((1, 4 if format == "round_robin" else 3, "void")), cup.read("status")) == (
        1,
        ("finished",),
    )
    cup.equals_a_recount()
    act = Act.objects.get()
    assert (act.author, act.reason) == (cup.host.user, "By the arena's host. A laptop died.")
    assert f"{format}, round {cup.read('round')[0]} of" in mo.read(f"arena/{cup.arena['id']}/change/")
    assert "A laptop died." in mo.read(f"act/{act.id}/change/")
    assert [notice["kind"] for notice in cup[1].get("/me/notices")["results"]] == ["void"]
    mo.do("reverse", act.id)
    assert table(cup.host, cup.arena) == before
    cup.void(duel, "forbidden")


def test_a_void_duel_of_a_knockout_is_played_again_only_while_its_round_lasts(new):
    cup = new("knockout", 4).start()
    cup.void(cup.win(1))
    early = cup.win(2)
    cup.come()
    cup.win(4)
    cup.come()
    cup.void(early)
    assert (cup.round(1), cup.round(2)) == ([(1, 4, "win"), (2, 3, "void")], [(2, 4, None)])
    assert (cup.column("points")[2], cup.column("score")[2]) == (0, 0)
    cup.play_out()
    cup.equals_a_recount()
    Moderator().do("reverse", Act.objects.get(target=early["id"]).id)
    assert (cup.round(1)[1], cup.column("points")[2]) == ((2, 3, "win"), 4)


@pytest.mark.parametrize("format", IN_ROUNDS)
@pytest.mark.parametrize("story", range(2))
def test_whatever_happens_it_ends_with_a_table_that_equals_a_recount(clock, new, caplog, format, story):
    cup, dice, gone, ended = new(format, 5 + story).start(), random.Random(story), set(), []
    for _ in range(60):
        cup.come(*(seed for seed in cup.players if seed not in gone and dice.random() < 0.95))
        if cup.read("status") == ("finished",):
            break
        live = [player for duel in under_way(cup.host, cup.arena) for player in ids_in(duel)]
        if not (playing := [seed for seed, player in cup.players.items() if player.id in live]):
            sweep(clock, 61)
            continue
        seed, event = dice.choice(playing), dice.choice(["win"] * 4 + ["draw", "interrupt", "void", "remove", "miss"])
        if event == "draw":
            cup.draw(seed)
        elif event == "miss":
            sweep(clock, 24)
        else:
            if event == "interrupt":
                Duel.objects.filter(id=cup.duel_of(seed)["id"]).update(interrupted=True)
            if event == "remove" and len(gone) < 2:
                cup.host.delete(f"{cup.path}/players/{cup[seed].id}")
                gone.add(seed)
            ended.append(cup.win(seed, dice.randrange(1, 9)))
            if event == "void":
                cup.void(dice.choice(ended))
    assert (cup.read("status"), [each for each in caplog.records if each.exc_info]) == (("finished",), [])
    cup.equals_a_recount(*gone)


def test_a_hosts_void_is_not_told_to_a_reporter_as_a_moderators_act(new):
    cup = new("knockout", 2).start()
    duel = cup.win(1)
    report = cup[2].post("/reports", {"user": cup[1].id, "reason": "Too fast."})
    cup.void(duel)
    Moderator().do("close", report["id"])
    [answer] = [notice for notice in cup[2].get("/me/notices")["results"] if notice["kind"] == "report"]
    assert "no further action" in answer["message"]


def test_a_hosts_reason_is_exported_and_goes_with_their_account(new, arena):
    cup = new("knockout", 2).start()
    duel = cup.win(1)
    cup.host.post(f"/arenas/{arena['id']}/duels/{duel['id']}/void", expect="not_found")
    cup.void(duel)
    assert [each["reason"] for each in cup.host.get("/me/export")["voids"]] == ["A laptop died."]
    User.objects.filter(id=cup.host.id).update(guest=True)
    cup.host.delete("/me")
    assert Act.objects.get().reason == "By the arena's host."


def test_an_adopted_guests_place_is_played_by_the_account(clock, host, new_player, ada, bob):
    guest = new_player(guest=True)
    cup = Tournament(clock, host, [ada, guest], "knockout")
    clock.advance(20)
    cup.start()
    bob.post("/me/adopt", {"guest_token": guest.token})
    cup.players[2] = bob
    cup.come()
    cup.win(2)
    assert standings(host, cup.arena)[0]["user"]["id"] == bob.id


@pytest.mark.parametrize("format", IN_ROUNDS)
def test_only_swiss_takes_late_entries(new, format, ada, bob):
    cup = new(format, 4).start()
    ada.put("/queue", {"arena": cup.arena["id"]}, None if format == "swiss" else "arena_closed")
    if format == "swiss":
        cup.players[5] = ada
        cup.play_out()
        assert cup.read("rounds") == (3,)
        assert any(5 in each for each in cup.round(2))
        cup.equals_a_recount()


def test_a_round_robin_takes_32(new, ada):
    cup = new("round_robin", 32)
    ada.put("/queue", {"arena": cup.arena["id"]}, "limit_reached")


@pytest.mark.parametrize(("players", "after"), [(1, ("cancelled", 0)), (2, ("running", 1))])
def test_it_starts_at_its_time_if_two_have_entered(clock, new, players, after):
    cup = new("swiss", players, starts_at=(clock.now() + timedelta(seconds=5)).isoformat())
    sweep(clock)
    assert cup.read("status", "host_starts") == ("scheduled", False)
    sweep(clock, 5)
    assert cup.read("status", "round") == after


def test_only_its_host_starts_it_with_two_and_one_that_nobody_starts_is_cancelled(clock, new):
    cup, forgotten = new("knockout", 1), new("knockout", 2)
    cup[1].post(f"{cup.path}/start", expect="forbidden")
    cup.host.post(f"{cup.path}/start", expect="invalid")
    sweep(clock, 31 * 86400)
    assert forgotten.read("status") == ("cancelled",)
    forgotten.host.post(f"{forgotten.path}/start", expect="arena_closed")


def test_closing_it_early_lets_duels_end_and_begins_no_round(clock, new):
    cup = new("round_robin", 4).start().start()
    cup.host.delete(cup.path)
    cup.win(1)
    cup.win(2)
    cup.come()
    assert cup.read("status", "round") == ("finished", 1)
    cup.equals_a_recount()


def test_a_round_that_was_paired_from_results_that_changed_meanwhile_is_paired_again(new, monkeypatch):
    cup = new("knockout", 4).start()
    duel, _ = cup.win(1), cup.win(2)

    def pair_slowly(progress):
        cup.void(duel)
        return formats.KNOCKOUT.pair(progress)

    monkeypatch.setitem(formats.IN_ROUNDS, "knockout", replace(formats.KNOCKOUT, pair=pair_slowly))
    cup.come()
    assert (cup.read("round"), cup.round()) == ((1,), [(1, 4, None), (2, 3, "win")])


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "minutes"),
        ({"format": "swiss", "minutes": 10}, "minutes"),
        ({"format": "knockout", "rounds": 3}, "rounds"),
        ({"minutes": 5, "rounds": 3}, "rounds"),
        ({"format": "swiss", "rounds": 21}, "rounds"),
        ({"format": "league"}, "format"),
        ({"format": "knockout", "starts_at": "2020-01-01T00:00Z"}, "starts_at"),
    ],
)
def test_what_a_format_does_not_take_is_named(host, body, field):
    assert list(host.post("/arenas", {"name": "Cup"} | body, "invalid")["errors"]) == [field]


def test_a_host_renames_moves_extends_and_closes_an_arena(clock, host, ada, bob):
    later = clock.now() + timedelta(hours=1)
    arena = create(host, starts_at=later.isoformat())
    path = f"/arenas/{arena['id']}"
    ada.patch(path, {"name": "Mine"}, "forbidden")
    join(arena, ada)
    changed = host.patch(path, {"name": "Club", "starts_at": None, "entry": "closed"})
    assert (changed["name"], changed["status"], changed["entry"], length_of(changed)) == (
        "Club",
        "running",
        "closed",
        30,
    )
    join(arena, ada)
    bob.put("/queue", {"arena": arena["id"]}, "arena_closed")
    clock.advance(20 * 60)
    for body in ({"minutes": 10}, {"starts_at": later.isoformat()}, {"name": "a\nb"}, {"format": "swiss"}):
        assert list(host.patch(path, {"entry": "open"} | body, "invalid")["errors"]) == list(body)
    assert host.get(path)["entry"] == "closed"
    assert length_of(host.patch(path, {"minutes": 45, "entry": "open"})) == 45
    join(arena, bob)
    clock.advance(30 * 60)
    host.patch(path, {"minutes": 90}, "arena_closed")


def length_of(arena):
    return (datetime.fromisoformat(arena["ends_at"]) - datetime.fromisoformat(arena["starts_at"])) / timedelta(
        minutes=1
    )


def test_a_host_cannot_undo_a_moderators_renaming(host, arena):
    mo, path = Moderator(), f"/arenas/{arena['id']}"
    act = mo.do("rename_arena", arena["id"], name="Club")
    host.patch(path, {"name": arena["name"]}, "forbidden")
    host.patch(path, {"name": "Club", "minutes": 40})
    mo.do("reverse", act.id)
    host.patch(path, {"name": "Another"})


def test_a_code_leads_to_its_arena_and_guessing_is_limited(arena, nobody, settings):
    settings.RATE_LIMITS, code = True, arena["code"]
    assert arena["short_url"] == f"http://testserver/j/{code}"
    assert nobody.client.get(f"/j/{code.upper()}").headers["Location"] == f"/a/{arena['id']}"
    assert nobody.get(f"/arenas/codes/{code[:4]}-{code[4:]}")["id"] == arena["id"]
    assert nobody.client.get("/j/aaaaaaaa").status_code == 404
    for _ in range(RATES.wrong_arena_codes_per_address.count - 1):
        nobody.get("/arenas/codes/aaaaaaaa", "not_found")
    nobody.get(f"/arenas/codes/{code}", "rate_limited")
    assert nobody.client.get(f"/j/{code}").status_code == 429


def test_every_duel_and_replay_can_be_downloaded(clock, new, nobody):
    cup = new("knockout", 4)
    cup[1].put("/queue", {"arena": cup.arena["id"], "nickname": "=Дима"})
    duel = cup.start().duel_of(1)
    start(clock, duel, cup[1], cup[4])
    clock.advance(1)
    make_moves(duel, cup[1], cup[4])
    cup[4].post(f"/duels/{duel['id']}/resign")
    rows = csv.DictReader(io.StringIO(nobody.request("GET", f"{cup.path}/duels.csv").content.decode("utf-8-sig")))
    shown = {(row["round"], row["first"], row["winner"], row["first_moves"], row["status"]) for row in rows}
    assert shown == {("1", "'=Дима", "'=Дима", "10", "finished"), ("1", cup[2].user.username, "", "0", "waiting")}
    assert nobody.request("GET", f"{cup.path}/standings.csv").content.split()[0].endswith(b"name,byes,tiebreak")
    everything = nobody.get(f"{cup.path}/replays.json")
    assert (len(everything["duels"]), [each["duel"] for each in everything["replays"]]) == (2, [duel["id"]] * 2)
    assert [check(read_replay(json.dumps(each).encode())) for each in everything["replays"]] == [[], []]


def test_a_download_has_a_limit(monkeypatch, new, nobody):
    cup = new("knockout", 4).start()
    cup.win(1)

    def statuses():
        return [nobody.request("GET", f"{cup.path}/{file}").status_code for file in ("duels.csv", "replays.json")]

    assert statuses() == [200, 200]
    Game.objects.update(seq=Limits().inputs_per_download // 2 + 1)
    assert statuses() == [200, 409]
    assert "5,000,002 inputs" in nobody.get(f"{cup.path}/replays.json", "limit_reached")["detail"]
    Game.objects.update(seq=0)
    monkeypatch.setattr(downloads, "LIMITS", Limits(duels_per_download=1))
    assert statuses() == [409, 409]
