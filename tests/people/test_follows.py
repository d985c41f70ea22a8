from uuid import uuid4

import pytest
from msgspec.structs import replace

from duel2048.common.limits import LIMITS
from duel2048.duels.models import Duel
from duel2048.gateway import admission, presence
from duel2048.lobby import blocking
from duel2048.people import ties
from tests.support.scenes import invite_duel, quick_duel, start
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("clock")


def following(player):
    rows = player.get("/me/following")["results"]
    return {row["user"]["username"]: (row["mutual"], row["online"], row["duel"]) for row in rows}


def befriend(ada, bob):
    ada.put("/me/following/bob"), bob.put("/me/following/ada")


def test_following_and_stopping_can_be_repeated(ada, bob):
    ada.put("/me/following/BOB", expect=204), ada.put("/me/following/bob", expect=204)
    assert (following(ada), following(bob)) == ({"bob": (False, None, None)}, {})
    assert [(row["user"]["id"], row["mutual"]) for row in bob.get("/me/followers")["results"]] == [(ada.id, False)]
    ada.delete("/me/following/bob", expect=204), ada.delete("/me/following/bob", expect=204)
    assert following(ada) == {}


@pytest.mark.parametrize("kind", ["following", "blocks"])
def test_only_another_player_can_be_named(ada, new_player, kind):
    new_player("the-house", house="test")
    for name, code in {"ada": "invalid", "the-house": "invalid", "zed": "not_found", "%00": "not_found"}.items():
        ada.put(f"/me/{kind}/{name}", expect=code)
    assert ada.get(f"/me/{kind}")["results"] == []


@pytest.mark.parametrize("kind", ["following", "blocks"])
def test_there_is_a_limit(ada, bob, cyd, monkeypatch, kind):
    for module in (ties, blocking):
        monkeypatch.setattr(module, "LIMITS", replace(LIMITS, follows_per_account=1, blocks_per_account=1))
    ada.put(f"/me/{kind}/bob"), ada.put(f"/me/{kind}/bob")
    ada.put(f"/me/{kind}/cyd", expect="limit_reached")
    ada.delete(f"/me/{kind}/bob"), ada.put(f"/me/{kind}/cyd")


@pytest.mark.django_db(transaction=True)
def test_a_follow_that_races_a_block_does_not_outlast_it(ada, bob):
    at_once(*[lambda: ada.put("/me/following/bob")] * 2, lambda: bob.put("/me/blocks/ada"))
    assert following(ada) == {}


def test_only_a_friend_sees_who_is_online_or_playing(ada, bob, cyd):
    presence.renew(process := uuid4(), [])
    (socket,) = admission.register_sockets(process, [(bob.user.id, "127.0.0.1")])
    duel = quick_duel(bob, cyd)
    ada.put("/me/following/bob")
    assert following(ada) == {"bob": (False, None, None)}
    bob.put("/me/following/ada")
    assert (following(ada), following(bob)) == ({"bob": (True, True, duel["id"])}, {"ada": (True, False, None)})
    presence.renew(process, [socket])
    bob.post(f"/duels/{duel['id']}/resign")
    assert following(ada) == {"bob": (True, False, None)}


def test_a_dead_server_and_an_overdue_duel_leave_nobody_online_or_playing(clock, ada, bob, cyd):
    befriend(ada, bob)
    presence.renew(process := uuid4(), [])
    admission.register_sockets(process, [(bob.user.id, "127.0.0.1")])
    quick_duel(bob, cyd)
    clock.advance(30)
    assert following(ada) == {"bob": (True, False, None)}


def test_a_private_duel_does_not_show(ada, bob, cyd):
    befriend(ada, bob)
    invite_duel(bob, cyd)
    assert following(ada)["bob"][2] is None


def test_the_record_counts_finished_duels_between_the_two(clock, ada, bob, cyd):
    def play(first, second, loser):
        duel = invite_duel(first, second)
        start(clock, duel, first, second)
        loser.post(f"/duels/{duel['id']}/resign") if loser else clock.advance(180)
        return duel["id"]

    play(ada, bob, bob), play(bob, ada, bob), play(ada, bob, ada), play(ada, cyd, cyd)
    Duel.objects.filter(id=play(ada, bob, ada)).update(voided=True)
    ada.post(f"/duels/{invite_duel(ada, bob)['id']}/resign")
    play(ada, bob, None)
    assert ada.get("/me/people/bob")["record"] == {"wins": 2, "draws": 1, "losses": 1}
    assert bob.get("/me/people/ada")["record"] == {"wins": 1, "draws": 1, "losses": 2}
    assert ada.get("/me/people/ada")["record"] == {"wins": 0, "draws": 0, "losses": 0}
