"""A player hears what became of their rematch, their link and their challenge."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.accounts import Account, start_duel


@pytest.fixture
def me(embedded):
    return Account.guest(embedded.url)


@pytest.fixture
def rival(embedded):
    return Account.guest(embedded.url)


@pytest.fixture
def ada(visitor, me):
    return visitor(account=me).open("/help")


def hears(player, text):
    player.sees(text)
    player.button("OK").click()
    expect(player.page.locator(".call")).to_have_count(0)


def offer_a_rematch(ada, me, rival):
    duel, _, _ = start_duel(me, rival)
    rival.post(f"/duels/{duel['id']}/resign")
    ada.go(f"/d/{duel['id']}").button("Rematch").click()
    ada.sees(f"Waiting for {rival.name}")
    return duel


def test_a_declined_rematch_is_told_at_the_replay(ada, me, rival):
    duel = offer_a_rematch(ada, me, rival)
    ada.link("Replay").click()
    ada.sees("Checked in your browser")
    rival.call("DELETE", f"/duels/{duel['id']}/rematch")
    hears(ada, f"{rival.name} declined a rematch.")


@pytest.mark.parametrize("screen", ["", "/replay"])
def test_an_opponent_who_has_moved_on_is_told_of(ada, me, rival, screen):
    ada.go(f"/d/{offer_a_rematch(ada, me, rival)['id']}{screen}")
    rival.post("/duels", house="beginner")
    ada.sees(f"{rival.name} has moved on, so there is no rematch.")


def test_a_host_who_was_in_a_duel_learns_that_a_friend_came(ada, me, rival, embedded):
    invite = me.post("/invites")
    duel, _, _ = start_duel(me, rival)
    ada.go(f"/d/{duel['id']}").waits_for_the_start()
    refusal = Account.guest(embedded.url).post(f"/invites/{invite['code']}/accept", may_fail=True)
    assert refusal["code"] == "host_busy"
    rival.post(f"/duels/{duel['id']}/resign")
    ada.sees("A friend came for your invite")
    ada.page.reload()
    hears(ada, "A friend came for your invite while you were in a duel.")


def test_crossed_challenges_leave_none_standing(ada, me, rival):
    mine = me.post("/invites", to=rival.name)
    rival.post("/invites", to=me.name)
    ada.go("/duel").sees("challenges you")
    rival.post(f"/invites/{mine['code']}/accept")
    expect(ada.page.locator(".call p")).to_have_text([f"Your duel with {rival.name} is waiting."])


def test_a_block_does_not_read_as_declined(ada, me, rival):
    ada.go(f"/i/{me.post('/invites', to=rival.name)['code']}").sees(f"Waiting for {rival.name}")
    rival.call("PUT", f"/me/blocks/{me.name}")
    ada.sees("You can start a duel of your own")
    expect(ada.page.locator("main")).not_to_contain_text(re.compile("declined|cancelled"))


def test_a_banned_profile_offers_no_challenge(ada, rival, embedded):
    expect(ada.go(f"/u/{rival.name}").button("Challenge")).to_be_visible()
    rival.change(embedded, banned_until="2100-01-01 00:00:00")
    ada.open(f"/u/{rival.name}").sees("Head to head")
    expect(ada.button("Challenge")).to_have_count(0)
