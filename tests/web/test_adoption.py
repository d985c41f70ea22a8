"""A guest logs in: what they are told, and which game they go on with."""

import pytest
from playwright.sync_api import expect

from tests.web.accounts import Account, new_name, start_duel
from tests.web.test_account import log_in


@pytest.fixture
def guest(embedded):
    return Account.guest(embedded.url)


@pytest.fixture
def me(embedded):
    return Account.registered(embedded.url, new_name("ada"))


def test_the_game_last_played_opens_and_ends_with_its_own_result(visitor, guest, me):
    own, _ = me.play_a_little(), guest.play_a_little()
    me.post("/me/adopt", guest_token=guest.session["token"])
    own = me.play(own, own["legal"][:1])
    ada = visitor(account=me).open()
    ada.sees_boards(own["board"])
    me.play_until_stuck(own)
    ada.sees("Game over")
    ada.looks_again()
    expect(ada.link("Replay")).to_have_attribute("href", f"/g/{own['id']}")
    me.post("/games")
    expect(ada.go("/games").link("Resume")).to_have_count(1)


@pytest.mark.parametrize("played", [False, True])
def test_a_link_follows_and_an_app_is_shut_out_whatever_becomes_of_the_games(visitor, guest, me, played):
    code, app = guest.post("/invites")["code"], Account(guest.url, guest.session | guest.post("/me/tokens", name="app"))
    if played:
        guest.play_a_little()
    ada = visitor(account=guest).open("/login?next=/games")
    log_in(ada, me)
    if played:
        ada.sees("1 game can become")
        ada.button("Leave them").click()
    ada.sees(f"Welcome, {me.name}. 1 invite came along. 1 app was shut out.")
    assert me.get(f"/invites/{code}")["host"]["username"] == me.name
    assert app.call("GET", "/me", may_fail=True)["code"] == "unauthenticated"


def test_a_guest_with_only_a_duel_is_told_that_it_stays_behind(visitor, embedded, guest, me):
    rival = Account.guest(embedded.url)
    duel, _, _ = start_duel(guest, rival)
    rival.post(f"/duels/{duel['id']}/resign")
    ada = visitor(account=guest).open("/login?next=/games")
    log_in(ada, me)
    ada.sees("Leave your guest duels behind?")
    ada.button("Log in anyway").click()
    ada.sees(f"Welcome, {me.name}. 1 duel stayed behind.")
