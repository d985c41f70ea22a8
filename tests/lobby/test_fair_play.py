"""Nobody can use the queue, an invite or a rematch to pester another player, or to be rated unfairly."""

import pytest

from accounts.models import User
from duel2048.lobby import queue
from duel2048.lobby.models import Invite
from tests.support.accounts import new_guest, register
from tests.support.bans import ban
from tests.support.scenes import invite_duel, mark_played, quick_duel, start
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("clock")


def resign(player, duel):
    return player.post(f"/duels/{duel['id']}/resign")


def challenge(host, name, expect=201):
    return host.post("/invites", {"to": name}, expect)


def test_asking_again_gives_the_open_invite(ada, bob, cyd):
    first = challenge(ada, "bob")
    assert [challenge(ada, "BOB") for _ in range(3)] == [first] * 3
    assert bob.get("/invites")["results"] == [first]
    assert challenge(ada, "cyd")["code"] != first["code"]
    assert ada.post("/invites")["code"] != ada.post("/invites")["code"]


@pytest.mark.django_db(transaction=True)
def test_asking_several_times_at_once_makes_one_invite(ada, bob):
    assert len(set(at_once(*[lambda: challenge(ada, "bob")["code"]] * 4))) == 1


def test_after_a_decline_the_next_invite_waits_ten_minutes(clock, ada, bob, cyd):
    code = challenge(ada, "bob")["code"]
    clock.advance(3600)
    bob.delete(f"/invites/{code}")
    clock.advance(599)
    assert challenge(ada, "bob", "rate_limited")["retry_after_ms"] == 1000
    challenge(ada, "cyd"), challenge(cyd, "bob"), challenge(bob, "ada")
    clock.advance(1)
    assert challenge(ada, "bob")["code"] != code


def test_a_cancelled_invite_can_be_made_again_at_once(ada, bob):
    ada.delete(f"/invites/{challenge(ada, 'bob')['code']}")
    assert challenge(ada, "bob")["status"] == "open"


def test_a_decline_holds_for_the_copies_that_an_older_server_made(ada, bob):
    code = challenge(ada, "bob")["code"]
    first = Invite.objects.get()
    Invite.objects.create(host=ada.user, to=bob.user, created_at=first.created_at, expires_at=first.expires_at)
    bob.delete(f"/invites/{code}")
    challenge(ada, "bob", "rate_limited")


def test_a_banned_player_takes_no_invites_until_the_ban_is_lifted(ada, bob):
    challenge(ada, "bob")
    ban(bob)
    assert challenge(ada, "bob", "not_accepting")["status"] == 403
    ban(bob, None)
    challenge(ada, "bob")


def test_after_an_abort_the_two_are_kept_apart_for_thirty_seconds(clock, ada, bob):
    resign(ada, quick_duel(ada, bob))
    for seconds in (0, 10, 10, 9):
        clock.advance(seconds)
        assert [player.put("/queue")["status"] for player in (bob, ada)] == ["waiting", "waiting"]
        queue.pair_waiting()
    clock.advance(1)
    assert ada.put("/queue")["status"] == "matched"


def test_the_one_who_is_avoided_hides_no_other_opponent(clock, ada, bob, new_player):
    resign(ada, quick_duel(ada, bob))
    far = new_player(rating=2500)
    assert [player.put("/queue")["status"] for player in (ada, bob, far)] == ["waiting"] * 3
    clock.advance(5)
    assert {player["user"]["id"] for player in bob.put("/queue")["duel"]["players"]} == {bob.id, far.id}


def test_an_aborted_invite_keeps_nobody_apart(ada, bob):
    for _ in range(3):
        resign(ada, invite_duel(ada, bob))
    assert quick_duel(ada, bob)


def test_from_the_third_abort_in_ten_minutes_the_queue_waits_a_minute(clock, ada, new_player):
    for _ in range(3):
        clock.advance(100)
        resign(ada, quick_duel(ada, new_player()))
    assert ada.put("/queue", expect="rate_limited")["retry_after_ms"] == 60_000
    clock.advance(60)
    resign(ada, quick_duel(ada, new_player()))
    ada.put("/queue", expect="rate_limited")
    clock.advance(600)
    resign(ada, quick_duel(ada, new_player()))
    assert ada.put("/queue")["status"] == "waiting"


def test_not_showing_counts_as_an_abort_and_being_left_does_not(clock, ada, bob):
    for _ in range(3):
        clock.advance(30)
        duel = quick_duel(ada, bob)
        bob.post(f"/duels/{duel['id']}/ready")
        clock.advance(20)
        bob.get(f"/duels/{duel['id']}")
    ada.put("/queue", expect="rate_limited")
    assert bob.put("/queue")["status"] == "waiting"


def test_with_rates_off_nobody_waits(settings, ada, bob, new_player):
    settings.RATE_LIMITS = False
    for _ in range(4):
        resign(ada, quick_duel(ada, new_player()))
        bob.delete(f"/invites/{challenge(ada, 'bob')['code']}")
    assert ada.put("/queue")["status"] == "waiting"


def test_an_aborted_duel_says_who_left(ada, bob):
    duel = invite_duel(ada, bob)
    assert duel["aborted_by"] == []
    assert resign(bob, duel)["aborted_by"] == ada.get(f"/duels/{duel['id']}")["aborted_by"] == [bob.id]


@pytest.mark.parametrize(("ready_at", "absent"), [(590, ["bob"]), (0, ["ada", "bob"]), (None, ["ada", "bob"])])
def test_an_aborted_duel_says_who_was_not_ready_at_the_deadline(clock, ada, bob, ready_at, absent):
    path = f"/duels/{invite_duel(ada, bob)['id']}"
    if ready_at is not None:
        clock.advance(ready_at)
        ada.post(f"{path}/ready")
    clock.advance(3600)
    assert ada.get(path)["aborted_by"] == [{"ada": ada.id, "bob": bob.id}[name] for name in absent]


def test_a_rematch_between_a_bot_and_a_person_is_not_rated(clock, db):
    first, second = new_guest(), new_guest()
    duel = quick_duel(first, second)
    start(clock, duel, first, second)
    resign(first, duel)
    register("robot", first, bot=True), register("person", second)
    first.post(f"/duels/{duel['id']}/rematch")
    agreed = second.post(f"/duels/{duel['id']}/rematch")
    assert not first.get(f"/duels/{agreed['next']}")["rated"]


def test_a_duel_is_not_rated_if_one_player_is_marked_as_a_bot_during_it(clock, ada, bob):
    duel = quick_duel(ada, bob)
    start(clock, duel, ada, bob)
    mark_played(duel)
    User.objects.filter(id=bob.id).update(bot=True)
    assert (resign(ada, duel)["rated"], ada.get("/me")["rating"]) == (False, 1500)


@pytest.mark.parametrize("go", [ban, lambda guest: guest.delete("/me", {})], ids=["banned", "deleted"])
@pytest.mark.parametrize("during", [True, False], ids=["during the duel", "after it"])
def test_there_is_no_rematch_with_a_player_who_is_gone(clock, ada, go, during):
    guest = new_guest()
    duel = quick_duel(ada, guest)
    start(clock, duel, ada, guest)
    before = duel if during else resign(ada, duel)
    go(guest)
    after = ada.get(f"/duels/{duel['id']}")
    assert (after["status"], after["rematch_until"]) == ("finished", None)
    assert after["version"] > before["version"]
    ada.post(f"/duels/{duel['id']}/rematch", expect="duel_closed")
