import json

import pytest

from duel2048.common import links
from duel2048.common.events.topics import account
from duel2048.lobby import invites
from tests.support.scenes import invite_duel

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def path(ada):
    """Ada's invite to anyone."""
    return f"/invites/{ada.post('/invites', expect=201)['code']}"


def test_reading_an_invite_does_not_use_it_up(path, nobody, bob):
    invite = nobody.get(path)
    assert (invite["status"], invite["host"]["username"]) == ("open", "ada")
    assert invite["url"] == f"http://testserver/i/{invite['code']}"
    duel = bob.post(f"{path}/accept")
    assert (duel["kind"], duel["ready_by"]) == ("invite", "2030-01-02T12:10:00.000Z")
    assert nobody.get(path) == invite | {"status": "accepted", "duel": duel["id"]}


def test_accepting_again_gives_the_same_duel_and_others_are_too_late(path, bob, cyd):
    assert bob.post(f"{path}/accept") == bob.post(f"{path}/accept")
    cyd.post(f"{path}/accept", expect="invite_closed")


def test_the_host_cannot_accept(path, ada):
    ada.post(f"{path}/accept", expect="own_invite")


def test_an_addressed_invite_is_for_that_player_alone(ada, bob, cyd):
    invite = ada.post("/invites", {"to": "BOB"})
    assert ada.get("/invites")["results"] == bob.get("/invites")["results"] == [invite]
    assert cyd.get("/invites")["results"] == []
    cyd.post(f"/invites/{invite['code']}/accept", expect="forbidden")
    bob.delete(f"/invites/{invite['code']}", expect=204)
    assert ada.get(f"/invites/{invite['code']}")["status"] == "declined"


def test_the_addressee_must_be_someone_else(ada):
    assert "to" in ada.post("/invites", {"to": "nobody"}, expect="invalid")["errors"]
    ada.post("/invites", {"to": "ada"}, expect="own_invite")


def test_only_the_host_cancels(path, ada, bob):
    bob.delete(path, expect="forbidden")
    ada.delete(path)
    ada.delete(path)
    assert bob.get(path)["status"] == "cancelled"
    bob.post(f"{path}/accept", expect="invite_closed")


def test_a_busy_host_keeps_the_invite_open(path, ada, bob, cyd):
    duel = invite_duel(ada, cyd)
    bob.post(f"{path}/accept", expect="host_busy")
    ada.post(f"/duels/{duel['id']}/resign")
    bob.post(f"{path}/accept")


def test_a_busy_player_cannot_accept_until_that_duel_is_overdue(clock, path, bob, cyd):
    invite_duel(cyd, bob)
    bob.post(f"{path}/accept", expect="player_busy")
    clock.advance(600)
    bob.post(f"{path}/accept")


@pytest.mark.django_db(transaction=True)
def test_an_invite_expires_after_a_day_and_its_host_is_told(clock, path, ada, bob, published):
    clock.advance(24 * 3600)
    assert (ada.get(path)["status"], ada.get("/invites")["results"]) == ("expired", [])
    bob.post(f"{path}/accept", expect="invite_closed")
    invites.expire_overdue()
    frame = json.loads(links.complete_frame(published[-1].frame, "http://testserver"))
    assert (published[-1].topic, frame["invite"]) == (account(ada.user.id), ada.get(path))


def test_crossed_challenges_both_end_when_one_is_accepted(path, ada, bob, cyd):
    hers, his, other = (host.post("/invites", {"to": to}) for host, to in ((ada, "bob"), (bob, "ada"), (cyd, "ada")))
    bob.post(f"/invites/{hers['code']}/accept")
    statuses = [ada.get(f"/invites/{invite['code']}")["status"] for invite in (hers, his, other)]
    assert (statuses, ada.get(path)["status"]) == (["accepted", "cancelled", "open"], "open")


@pytest.mark.parametrize("why", ["block", "deletion"])
def test_only_declining_reads_as_declined(ada, new_player, why):
    guest = new_player("guest", guest=True)
    invite = ada.post("/invites", {"to": "guest"})
    guest.put("/me/blocks/ada") if why == "block" else guest.delete("/me")
    assert ada.get(f"/invites/{invite['code']}")["status"] == "cancelled"


@pytest.mark.django_db(transaction=True)
def test_a_busy_host_is_told_that_someone_came(published, path, ada, bob, cyd):
    invite_duel(ada, cyd)
    cyd.post(f"{path}/accept", expect="player_busy")
    assert ada.get(path)["missed_at"] is None
    published.clear()
    for _ in range(2):
        bob.post(f"{path}/accept", expect="host_busy")
    (event,) = published
    invite = ada.get(path)
    frame = json.loads(links.complete_frame(event.frame, "http://testserver"))
    assert (event.topic, frame["invite"]) == (account(ada.user.id), invite)
    assert (invite["status"], invite["missed_at"]) == ("open", "2030-01-02T12:00:00.000Z")
