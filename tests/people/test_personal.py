"""Export, deletion and adoption."""

from msgspec.structs import replace

from duel2048.common.limits import LIMITS
from duel2048.people import personal
from duel2048.people.models import Block, Follow, Preferences
from tests.support.accounts import new_guest


def names(player, kind):
    return {row["user"]["username"] for row in player.get(f"/me/{kind}")["results"]}


def test_an_export_has_the_players_own_choices_alone(ada, bob, cyd):
    ada.put("/me/following/bob"), ada.put("/me/blocks/cyd"), ada.patch("/me/preferences", {"challenges": "nobody"})
    hers, theirs = ada.get("/me/export"), cyd.get("/me/export")
    assert [row["user"]["id"] for row in hers["following"] + hers["blocks"]] == [bob.id, cyd.id]
    assert (hers["preferences"], theirs["blocks"]) == ({"challenges": "nobody"}, [])


def test_deletion_leaves_nothing_in_either_direction(ada, bob):
    guest = new_guest()
    guest.put("/me/following/ada"), ada.put(f"/me/following/{guest.user}")
    guest.put("/me/blocks/bob"), bob.put(f"/me/blocks/{guest.user}")
    guest.patch("/me/preferences", {"challenges": "nobody"})
    guest.delete("/me", {})
    assert [kind.objects.count() for kind in (Follow, Block, Preferences)] == [0, 0, 0]


def test_adoption_brings_follows_and_blocks_both_ways(ada, bob, cyd, new_player):
    guest, dee = new_guest(), new_player("dee")
    for player in (ada, guest):
        player.put("/me/following/bob"), bob.put(f"/me/following/{player.user}")
    guest.put("/me/following/ada"), ada.put(f"/me/following/{guest.user}"), guest.put("/me/following/dee")
    ada.put("/me/following/cyd"), ada.post("/invites", {"to": "cyd"}), cyd.put(f"/me/blocks/{guest.user}")
    dee.put(f"/me/following/{guest.user}"), guest.patch("/me/preferences", {"challenges": "following"})
    ada.post("/me/adopt", {"guest_token": guest.token})
    assert names(ada, "following") == names(ada, "followers") == {"bob", "dee"}
    assert (names(cyd, "blocks"), cyd.get("/invites")["results"]) == ({"ada"}, [])
    assert ada.get("/me/preferences") == {"challenges": "following"}


def test_adoption_keeps_to_the_limit_and_to_the_accounts_own_preference(clock, ada, bob, cyd, monkeypatch):
    monkeypatch.setattr(personal, "LIMITS", replace(LIMITS, blocks_per_account=1))
    guest = new_guest()
    guest.put("/me/blocks/bob"), clock.advance(1), guest.put("/me/blocks/cyd")
    guest.patch("/me/preferences", {"challenges": "nobody"}), ada.patch("/me/preferences", {"challenges": "anyone"})
    ada.post("/me/adopt", {"guest_token": guest.token})
    assert (names(ada, "blocks"), ada.get("/me/preferences")) == ({"cyd"}, {"challenges": "anyone"})
