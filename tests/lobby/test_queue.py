import pytest

from duel2048.lobby import pairing, queue
from duel2048.lobby.models import Ticket
from tests.support.scenes import invite_duel, mark_played, quick_duel, start

pytestmark = pytest.mark.usefixtures("clock")


def players_of(duel):
    return {player["user"]["id"] for player in duel["players"]}


def test_the_second_to_queue_is_matched_and_the_first_learns_on_renewing(ada, bob):
    assert ada.put("/queue") == {
        "status": "waiting",
        "expires_at": "2030-01-02T12:00:15.000Z",
        "mode": "classic",
        "arena": None,
        "others": 0,
    }
    duel = bob.put("/queue")["duel"]
    assert (duel["kind"], duel["ready_by"], players_of(duel)) == ("quick", "2030-01-02T12:00:20.000Z", {ada.id, bob.id})
    assert ada.put("/queue")["duel"]["id"] == duel["id"]
    assert not Ticket.objects.exists()


def test_the_closest_rating_comes_first(new_player):
    low, high, newcomer = (new_player(rating=rating) for rating in (1420, 1590, 1500))
    assert [player.put("/queue")["status"] for player in (high, low)] == ["waiting", "waiting"]
    assert players_of(newcomer.put("/queue")["duel"]) == {low.id, newcomer.id}


def test_anyone_will_do_after_five_seconds_and_renewing_keeps_the_time_waited(clock, new_player):
    weak, strong = new_player(rating=500), new_player(rating=2500)
    weak.put("/queue")
    clock.advance(4)
    assert [player.put("/queue")["status"] for player in (weak, strong)] == ["waiting", "waiting"]
    clock.advance(1)
    assert strong.put("/queue")["status"] == "matched"


def test_the_sweep_pairs_those_who_ask_no_more(clock, new_player):
    weak, strong = new_player(rating=500), new_player(rating=2500)
    weak.put("/queue")
    strong.put("/queue")
    clock.advance(5)
    queue.pair_waiting()
    assert players_of(weak.get("/duels")["results"][0]) == {weak.id, strong.id}


def test_bots_meet_only_bots(clock, ada, new_player):
    first, second = new_player(bot=True), new_player(bot=True)
    ada.put("/queue")
    clock.advance(10)
    assert players_of(quick_duel(first, second)) == {first.id, second.id}


def test_a_lapsed_ticket_matches_nobody(clock, ada, bob):
    ada.put("/queue")
    clock.advance(15)
    assert bob.put("/queue")["status"] == "waiting"


def test_leaving_in_time_and_too_late(ada, bob):
    ada.put("/queue")
    ada.delete("/queue", expect=204)
    duel = quick_duel(bob, ada)
    assert bob.delete("/queue", expect=200) == {"status": "matched", "duel": bob.get(f"/duels/{duel['id']}")}


def test_entering_any_duel_drops_the_ticket(ada, bob, cyd):
    ada.put("/queue")
    invite_duel(ada, bob)
    assert cyd.put("/queue")["status"] == "waiting"


def test_an_overdue_duel_keeps_nobody_from_the_queue(clock, ada, bob):
    quick_duel(ada, bob)
    clock.advance(20)
    assert ada.put("/queue")["status"] == "waiting"


def test_only_quick_duels_between_registered_players_are_rated(ada, bob, cyd, new_player):
    assert quick_duel(ada, bob)["rated"]
    assert not quick_duel(cyd, new_player(guest=True))["rated"]
    assert not invite_duel(new_player(), new_player())["rated"]


def test_an_aborted_duel_is_not_rated(ada, bob):
    assert not ada.post(f"/duels/{quick_duel(ada, bob)['id']}/resign")["rated"]


def test_a_pair_has_ten_rated_duels_a_day(clock, ada, bob):
    def play(loser):
        ada.put("/queue")
        clock.advance(5)
        duel = bob.put("/queue")["duel"]
        start(clock, duel, ada, bob)
        mark_played(duel)
        return loser.post(f"/duels/{duel['id']}/resign")["rated"]

    assert [play((ada, bob)[number % 2]) for number in range(11)] == [True] * 10 + [False]
    clock.advance(12 * 3600)
    assert play(ada)


def test_a_search_that_is_stuck_keeps_nobody_from_being_paired(clock, ada, bob):
    assert ada.put("/queue")["status"] == "waiting"
    with pairing.search_in_turn(Ticket.objects.get()):
        assert bob.put("/queue")["status"] == "matched"
