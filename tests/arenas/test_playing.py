from datetime import timedelta
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from duel2048.arenas import joining, rounds
from duel2048.arenas.models import Arena
from duel2048.common.clock import stamp
from duel2048.common.limits import LIMITS
from duel2048.moderation.acts.results import set_voided
from tests.support.accounts import new_guest
from tests.support.arenas import begin, create, every, join, play, standings, sweep, under_way
from tests.support.bans import warrant
from tests.support.scenes import invite_duel


def states(reader, arena):
    return {row["user"]["username"]: row["state"] for row in standings(reader, arena)}


def status(reader, arena):
    return reader.get(f"/arenas/{arena['id']}")["status"]


def test_an_arena_from_its_wait_to_its_podium(clock, host, ada, bob, nobody):
    arena = create(host, starts_at=stamp(clock.now() + timedelta(seconds=5)), minutes=1, mode="mini")
    ticket = join(arena, ada, bob)[1]
    assert (ticket["arena"], ticket["mode"], ticket["others"]) == (arena["id"], "mini", 1)
    sweep(clock, 4)
    assert (status(nobody, arena), states(nobody, arena)) == ("scheduled", {"ada": "waiting", "bob": "waiting"})
    sweep(clock)
    assert (status(nobody, arena), states(nobody, arena)) == ("running", {"ada": "playing", "bob": "playing"})
    (duel,) = under_way(nobody, arena)
    assert (duel["kind"], duel["arena"], duel["rated"], duel["mode"]) == ("arena", arena["id"], False, "mini")
    assert duel["ready_by"] == stamp(clock.now() + timedelta(seconds=20))
    begin(duel, (ada, bob), [30 if side["user"]["id"] == bob.id else 10 for side in duel["players"]])
    sweep(clock, 60)
    assert status(nobody, arena) == "running"
    host.put("/queue", {"arena": arena["id"]}, "arena_closed")
    sweep(clock, 3)
    me = bob.get(f"/arenas/{arena['id']}")["me"]
    assert (status(nobody, arena), me["rank"], me["points"], me["score"]) == ("finished", 1, 2, 30)
    bob.post(f"/duels/{duel['id']}/rematch", expect="duel_closed")


def test_each_change_raises_the_version_and_a_renewal_does_not(clock, arena, ada, bob, cyd):
    def rises(*steps):
        for step in steps:
            before = ada.get(f"/arenas/{arena['id']}")["version"]
            step()
            yield ada.get(f"/arenas/{arena['id']}")["version"] > before

    def enter():
        join(arena, ada)

    assert list(rises(enter, enter, lambda: sweep(clock))) == [True, False, False]
    pauses = (lambda: ada.delete("/queue"), lambda: ada.put("/queue"), lambda: sweep(clock, 15))
    for pause in (*pauses, lambda: invite_duel(ada, cyd)):
        enter()
        assert (list(rises(pause)), states(ada, arena)) == ([True], {"ada": "away"})


def test_an_arena_and_the_quick_queue_do_not_mix(clock, arena, host, ada, bob, cyd):
    join(arena, ada)
    join(create(host), cyd)
    assert bob.put("/queue")["others"] == 0
    sweep(clock, 10)
    assert bob.get("/queue")["waiting"] == {"classic": 1, "blitz": 0, "mini": 0, "big": 0}
    assert [every(player, "/duels") for player in (ada, bob, cyd)] == [[], [], []]


def test_last_opponents_wait_while_others_play(clock, arena, ada, bob, cyd, host):
    join(arena, cyd, host)
    sweep(clock)
    play(clock, arena, ada, bob)
    join(arena, ada, bob)
    sweep(clock, 9)
    assert states(ada, arena)["ada"] == "waiting"
    sweep(clock)
    assert states(ada, arena)["ada"] == "playing"


def test_pairs_that_began_at_different_times_come_to_mix(clock, arena, ada, bob, cyd, host):
    """Each duel is a minute long, and its players join again 5 s after it."""
    everyone, back_at = (ada, bob, cyd, host), {ada.id: 0, bob.id: 0, cyd.id: 20, host.id: 20}
    ends, met = {}, []
    for second in range(0, 250, 5):
        for duel in ends.pop(second, ()):
            next(each for each in everyone if each.id == duel["players"][0]["user"]["id"]).post(
                f"/duels/{duel['id']}/resign"
            )
        join(arena, *(player for player in everyone if back_at[player.id] <= second))
        sweep(clock, 5)
        for duel in under_way(ada, arena):
            if duel["status"] == "waiting":
                begin(duel, everyone)
                ends.setdefault(second + 60, []).append(duel)
                met.append(frozenset(side["user"]["id"] for side in duel["players"]))
                back_at |= dict.fromkeys(met[-1], second + 65)
    assert len(set(met[:4])) == 2
    assert set(met[4:6]).isdisjoint(met[:4])
    assert met[4] | met[5] == set(back_at)


def test_a_no_show_gives_a_walkover_and_is_paused(clock, arena, ada, bob, cyd):
    join(arena, ada, bob)
    sweep(clock)
    ada.post(f"/duels/{under_way(ada, arena)[0]['id']}/ready")
    sweep(clock, 20)
    join(arena, ada)
    sweep(clock, 11)
    assert states(ada, arena) == {"ada": "waiting", "bob": "away"}
    assert [(row["points"], row["walkovers"], row["losses"]) for row in standings(ada, arena)] == [(1, 1, 0), (0, 0, 0)]
    assert [bool(row["last_duel_at"]) for row in standings(ada, arena)] == [True, False]


def test_a_third_no_show_must_wait(clock, settings, arena, ada, bob):
    settings.RATE_LIMITS = True
    for _ in range(3):
        join(arena, ada, bob)
        sweep(clock)
        ada.post(f"/duels/{under_way(ada, arena)[0]['id']}/ready")
        sweep(clock, 20)
    join(arena, ada)
    bob.put("/queue", {"arena": arena["id"]}, "rate_limited")


def test_the_sweep_visits_only_arenas_that_need_it(clock, host, ada):
    waited_in, idle = create(host), create(host, minutes=1)
    starting = create(host, starts_at=stamp(clock.now() + timedelta(seconds=5)))
    join(waited_in, ada)
    assert list(map(str, rounds.due())) == [waited_in["id"]]
    clock.advance(60)
    assert set(map(str, rounds.due())) == {idle["id"], starting["id"]}
    sweep(clock)
    assert (rounds.due(), status(ada, idle), status(ada, starting)) == ([], "finished", "running")


def test_a_round_takes_the_same_queries_for_one_pair_as_for_many(clock, host, new_player):
    def queries(players):
        join(arena := create(host), *(new_player() for _ in range(players)))
        with CaptureQueriesContext(connection) as captured:
            rounds.run_round(arena["id"])
        count = len(captured)  # the next request clears them
        assert len(under_way(host, arena)) == players // 2
        return count

    assert queries(2) == queries(12)


def test_a_renewal_keeps_the_place_and_takes_few_queries(clock, arena, ada, bob, cyd):
    for player in (ada, bob):
        join(arena, player)
        clock.advance(7)
        Arena.objects.update(last_round_at=clock.now())
    with CaptureQueriesContext(connection) as captured:
        (ticket,) = join(arena, ada)
    assert len(captured) <= 5
    assert (ticket["expires_at"], ticket["others"]) == (stamp(clock.now() + timedelta(seconds=15)), 1)
    join(arena, cyd)
    sweep(clock, 2)
    assert states(ada, arena) == {"ada": "playing", "bob": "playing", "cyd": "waiting"}


def test_pairing_follows_a_void_that_comes_during_the_wait(clock, arena, host, ada, bob, cyd):
    duel = play(clock, arena, ada, bob)
    for player in (cyd, ada, host):
        clock.advance(0.001)
        join(arena, player)
    set_voided(warrant(), UUID(duel["id"]), voided=True)
    sweep(clock)
    assert states(ada, arena)["host"] == "waiting"


def test_with_no_worker_the_players_own_requests_start_pair_and_finish_it(clock, host, ada, bob):
    arena = create(host, starts_at=stamp(clock.now() + timedelta(seconds=5)), minutes=1)
    join(arena, ada, bob)
    clock.advance(7)
    ada.post(f"/duels/{join(arena, ada)[0]['duel']['id']}/resign")
    clock.advance(60)
    ada.put("/queue", {"arena": arena["id"]}, "arena_closed")
    assert status(ada, arena) == "finished"


@pytest.mark.parametrize("meanwhile", ["leaves", "closes"])
def test_a_pair_is_not_seated_if_things_change_once_it_is_chosen(clock, monkeypatch, arena, host, ada, bob, meanwhile):
    def choose_then_change(*args, choose=rounds.pair_all, **options):
        pairs = choose(*args, **options)
        assert pairs
        ada.delete("/queue") if meanwhile == "leaves" else host.delete(f"/arenas/{arena['id']}")
        return pairs

    monkeypatch.setattr(rounds, "pair_all", choose_then_change)
    join(arena, ada, bob)
    clock.advance(1)
    assert rounds.run_round(arena["id"])
    assert under_way(ada, arena) == []


def test_bots_and_people_are_kept_apart(clock, arena, host, ada, new_player):
    bot = new_player(bot=True)
    bot.put("/queue", {"arena": arena["id"]}, "forbidden")
    ada.put("/queue", {"arena": create(host, bots=True)["id"]}, "forbidden")
    guest = new_guest()
    join(arena, ada, guest)
    guest.post("/auth/register", {"username": "dee", "password": "corner strategy", "bot": True})
    sweep(clock)
    assert states(ada, arena) == {"ada": "waiting"}


def test_a_full_arena_takes_back_only_its_own(monkeypatch, arena, ada, bob):
    monkeypatch.setattr(joining, "LIMITS", replace(LIMITS, players_per_arena=1))
    join(arena, ada)
    ada.delete("/queue")
    bob.put("/queue", {"arena": arena["id"]}, "limit_reached")
    assert join(arena, ada)[0]["others"] == 0


def test_a_ticket_names_one_queue(arena, ada):
    ada.put("/queue", {"arena": arena["id"], "mode": "mini"}, "invalid")
    ada.put("/queue", {"nickname": "Dee"}, "invalid")
    ada.put("/queue", {"arena": "no such"}, "not_found")


def test_standings_are_paged_and_found_around_a_player(arena, new_player, nobody):
    join(arena, *(new_player(f"p{place}") for place in range(1, 10)))

    def ranks(query):
        rows = nobody.get(f"/arenas/{arena['id']}/standings?{query}")["results"]
        assert [row["user"]["username"] for row in rows] == [f"p{row['rank']}" for row in rows]
        return [row["rank"] for row in rows]

    assert [row["rank"] for row in every(nobody, f"/arenas/{arena['id']}/standings?limit=2")] == list(range(1, 10))
    assert [ranks(f"limit=3&around={name}") for name in ("P5", "p1", "p9")] == [[4, 5, 6], [1, 2, 3], [7, 8, 9]]
    assert (ranks("limit=1&around=p4"), ranks("around=host")) == ([4], [])
    for cursor in ("x", "-1", "²", "9" * 19):
        nobody.get(f"/arenas/{arena['id']}/standings?cursor={cursor}", "invalid")


def test_only_a_listed_arenas_duels_are_in_the_feeds(clock, arena, host, ada, bob, nobody):
    play(clock, arena, ada, bob)
    duel = play(clock, create(host, listed=True), ada, bob)
    for path in ("/results?after=0", "/users/ada/duels"):
        assert [each["id"] for each in nobody.get(path)["results"]] == [duel["id"]]
