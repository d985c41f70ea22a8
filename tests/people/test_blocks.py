import pytest

from duel2048.common.events import topics
from duel2048.lobby import queue
from tests.support.scenes import invite_duel, start

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture(params=["ada blocks", "bob blocks"])
def block(request, ada, bob):
    """Whichever of the two blocks, the effect is the same."""
    return lambda: ada.put("/me/blocks/bob") if request.param == "ada blocks" else bob.put("/me/blocks/ada")


def test_they_are_not_paired_and_starve_nobody(clock, block, ada, bob, new_player):
    block()
    assert [player.put("/queue")["status"] for player in (ada, bob)] == ["waiting"] * 2
    far = new_player(rating=2500)
    assert far.put("/queue")["status"] == "waiting"
    clock.advance(5)
    queue.pair_waiting()
    assert sorted(player.put("/queue")["status"] for player in (ada, bob)) == ["matched", "waiting"]
    assert far.put("/queue")["status"] == "matched"


def test_an_invite_or_a_link_is_refused_just_as_a_preference_refuses(block, ada, bob, cyd):
    cyd.patch("/me/preferences", {"challenges": "nobody"})
    refusal, link = ada.post("/invites", {"to": "cyd"}, "not_accepting"), bob.post("/invites")["code"]
    block()
    assert ada.post("/invites", {"to": "bob"}, 403) == ada.post(f"/invites/{link}/accept", None, 403) == refusal
    cyd.post(f"/invites/{link}/accept")


def test_only_what_is_between_the_two_is_closed(block, ada, bob, cyd):
    for player, name in ((ada, "bob"), (bob, "ada"), (ada, "cyd")):
        player.post("/invites", {"to": name}), player.put(f"/me/following/{name}")
    block()
    assert [row["to"]["id"] for row in ada.get("/invites")["results"]] == [cyd.id]
    assert [row["user"]["id"] for row in ada.get("/me/following")["results"]] == [cyd.id]
    assert bob.get("/invites")["results"] == bob.get("/me/following")["results"] == []


@pytest.mark.parametrize("when", ["during", "after"])
def test_there_is_no_rematch(clock, block, ada, bob, when):
    duel = invite_duel(ada, bob)
    path = f"/duels/{duel['id']}"
    start(clock, duel, ada, bob)
    if when == "during":
        block()
    assert ada.post(f"{path}/resign")["status"] == "finished"
    if when == "after":
        bob.post(f"{path}/rematch"), block()
    ada.post(f"{path}/rematch", expect="duel_closed")
    assert ada.get(path)["rematch_until"] is None


def test_a_rematch_with_someone_else_stays_open(clock, block, ada, cyd):
    duel = invite_duel(ada, cyd)
    start(clock, duel, ada, cyd)
    ada.post(f"/duels/{duel['id']}/resign"), block()
    assert ada.post(f"/duels/{duel['id']}/rematch")["rematch_until"]


@pytest.mark.django_db(transaction=True)
def test_a_reaction_skips_them_even_as_a_spectator(block, ada, bob, cyd, published):
    duel = invite_duel(ada, cyd)
    block()
    ada.post(f"/duels/{duel['id']}/reactions", {"emoji": "👍"})
    assert set(published[-1].skip) == {topics.account(ada.user.id), topics.account(bob.user.id)}


def test_the_blocked_player_is_not_told_and_cannot_lift_it(ada, bob):
    before = bob.get("/me/people/ada")
    ada.put("/me/blocks/bob", expect=204), ada.put("/me/blocks/bob", expect=204)
    bob.put("/me/following/ada", expect=204), bob.delete("/me/blocks/ada", expect=204)
    assert (bob.get("/me/people/ada"), bob.get("/me/blocks")["results"]) == (before, [])
    assert [row["user"]["id"] for row in ada.get("/me/blocks")["results"]] == [bob.id]
    ada.put("/me/following/bob", expect="forbidden")
    ada.delete("/me/blocks/bob")
    assert invite_duel(ada, bob)["status"] == "waiting"


def test_a_preference_says_who_may_challenge(ada, bob, cyd):
    assert ada.get("/me/preferences") == {"challenges": "anyone"}
    ada.put("/me/following/bob"), cyd.put("/me/following/ada")
    assert ada.patch("/me/preferences", {"challenges": "following"}) == ada.patch("/me/preferences", {})
    bob.post("/invites", {"to": "ada"}), cyd.post("/invites", {"to": "ada"}, "not_accepting")
    assert "nobody" in ada.patch("/me/preferences", {"challenges": "friends"}, "invalid")["errors"]["challenges"][0]
    ada.patch("/me/preferences", {"challenges": "nobody"})
    bob.post("/invites", {"to": "ada"}, "not_accepting")
    assert invite_duel(ada, cyd)["status"] == "waiting"
