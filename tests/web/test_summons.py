"""What needs an answer stands on every screen, and each side is told who did what."""

import re

import pytest
from playwright.sync_api import expect

from duel2048.common.limits import LIMITS
from tests.support.deadlines import database_of
from tests.web.accounts import Account, start_duel
from tests.web.visitor import PHONE


@pytest.fixture
def me(cluster):
    return Account.guest(cluster.urls[0])


@pytest.fixture
def rival(cluster):
    return Account.guest(cluster.urls[1])


def counts(visitor, waiting):
    expect(visitor.page).to_have_title(re.compile(rf"^\({waiting}\) " if waiting else r"^[^(]"))
    expect(visitor.page.locator("#tabs .count:visible")).to_have_text([str(waiting)] if waiting else [])


def test_a_challenge_stands_on_every_screen_until_it_is_answered_or_lapses(visitor, me, rival, cluster):
    ada = visitor(me.url, account=me, device=PHONE, clock=True).open()
    ada.waits_until_saved()
    invite = rival.post("/invites", to=me.name)
    ada.sees(f"{rival.name} challenges you to Classic.")
    ada.page.clock.fast_forward(60_000)
    for path in "/", "/leaderboards", "/help":
        ada.go(path).sees(f"{rival.name} challenges you to Classic.")
        counts(ada, 1)
    ada.page.reload()
    counts(ada, 1)

    other = Account.guest(cluster.urls[1])
    withdrawn = other.post("/invites", to=me.name)
    counts(ada, 2)
    ada.link("1 more").tap()
    expect(ada.button("Decline")).to_have_count(2)
    other.call("DELETE", f"/invites/{withdrawn['code']}")
    counts(ada, 1)
    ada.button("Decline").tap()
    counts(ada, 0)
    assert rival.get(f"/invites/{invite['code']}")["status"] == "declined"

    other.post("/invites", to=me.name)
    counts(ada, 1)
    with ada.time_stopped() as clock:
        ada.page.context.set_offline(True)  # so that no event, and no word of the true time, can come
        ada.page.evaluate("dispatchEvent(new Event('offline'))")
        clock.fast_forward(25 * 3600_000)
        counts(ada, 0)


def test_a_rematch_offer_reaches_a_player_at_the_replay(visitor, me, rival, cluster):
    duel, _, _ = start_duel(me, rival)
    rival.post(f"/duels/{duel['id']}/resign")
    ada = visitor(me.url, account=me).open(f"/d/{duel['id']}/replay")
    ada.sees("Checked in your browser")
    rival.post(f"/duels/{duel['id']}/rematch")
    ada.sees(f"{rival.name} wants a rematch.")
    counts(ada, 1)
    ada.button("Accept").click()
    rival.post(f"/duels/{rival.waits_for_the_rematch(duel)}/ready")
    ada.waits_for_the_start()
    counts(ada, 0)

    with database_of(cluster.env) as run:
        run("UPDATE duels_duel SET interrupted = true, version = version + 1 WHERE id = ?", rival.latest_duel()["id"])
    ada.sees("Interrupted")
    rival.post(f"/duels/{rival.latest_duel()['id']}/resign")
    ada.sees("The server was late or down for part of this duel")


def test_each_side_is_told_who_called_a_duel_off(visitor, me, rival):
    ada = visitor(me.url, account=me).open("/help")
    duel = rival.post(f"/invites/{me.post('/invites')['code']}/accept")
    ada.sees(f"Your duel with {rival.name} is waiting.")
    counts(ada, 1)
    rival.post(f"/duels/{duel['id']}/resign")
    ada.sees(f"Your duel is off. {rival.name} left before the start.")
    counts(ada, 0)
    ada.page.reload()
    ada.button("OK").click()
    expect(ada.page.locator(".call")).to_have_count(0)
    ada.go(f"/d/{duel['id']}").sees(f"{rival.name} left before the start.")

    rival.post(f"/invites/{me.post('/invites')['code']}/accept")
    ada.link("Join").click()
    ada.button("Leave").click()
    ada.sees("Called off")
    ada.sees("You left before the start.")
    assert rival.latest_duel()["status"] == "aborted"
    ada.go("/help")
    expect(ada.page.locator(".call")).to_have_count(0)


def test_a_link_that_is_cancelled_or_used_says_so_and_offers_to_watch(visitor, me, rival):
    cancelled, used = me.post("/invites", rules={"size": 6, "goal": 64})["code"], me.post("/invites")["code"]
    eve = visitor(me.url, clock=True).open(f"/i/{cancelled}")
    eve.sees(re.compile("Custom: 6.6 board, first to 64, 3 minutes"))
    me.call("DELETE", f"/invites/{cancelled}")
    eve.page.clock.fast_forward(3000)
    eve.sees(f"{me.name} cancelled it.")

    eve.go(f"/i/{used}").sees("invites you")
    rival.post(f"/invites/{used}/accept")
    eve.page.clock.fast_forward(3000)
    eve.sees(f"{rival.name} accepted it first.")
    eve.page.reload()
    eve.link("Watch their duel").click()
    eve.sees("The players are getting ready")


def test_limits_and_refusals_are_in_a_players_words(visitor, make_embedded, live_player):
    server = make_embedded({"DUEL2048_RATE_LIMITS": "on"})
    me, rival = Account.guest(server.url), Account.guest(server.url)
    ada = visitor(server.url, account=me).open()
    ada.waits_until_saved()
    ada.looks_away()
    elsewhere = live_player(server.url, me.session["token"])
    for _ in range(LIMITS.sockets_per_account):
        elsewhere.socket()
    ada.sees("Too many tabs or devices are connected")
    ada.looks_again()
    ada.waits_until_saved()

    ada.go(f"/u/{rival.name}").button("Challenge").click()
    ada.sees(f"Waiting for {rival.name}")
    rival.call("DELETE", ada.path.replace("/i/", "/invites/"))
    ada.sees(f"{rival.name} declined it.")
    ada.go(f"/u/{rival.name}").button("Challenge").click()
    ada.sees(re.compile(rf"You can challenge {rival.name} again in \d+ minutes\."))

    rival.change(server, banned_until="2100-01-01 00:00:00")
    ada.button("Challenge").click()
    ada.sees(re.compile(f"{rival.name} isn.t accepting challenges"))

    for _ in range(3):
        Account.guest(server.url).call("PUT", "/queue")
        me.post(f"/duels/{me.call('PUT', '/queue')['duel']['id']}/resign")
    ada.go("/queue").sees(re.compile(r"You can play online again in \d+ (second|minute)"))

    crowded = {"code": "rate_limited", "detail": "Too many.", "retry_after_ms": 600_000}
    ada.page.route("**/auth/guest", lambda route: route.fulfill(status=429, json=crowded))
    ada.page.evaluate("localStorage.clear()")
    ada.open().sees("Too many visitors have come from your network. Log in, or try again in 10 minutes.")
