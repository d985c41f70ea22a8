"""Logging in and out, bans, names and tokens."""

import json
import re

import httpx
from playwright.sync_api import expect

from tests.support.oauth import ASKING, form_for, query_of
from tests.web.accounts import PASSWORD, Account, new_name, start_duel

NOTE_PERSISTING = "navigator.storage.persist = async () => (window.askedToPersist = true);"


def log_in(visitor, account):
    visitor.sees("Forgot your password?")
    visitor.fill(username=account.name, password=PASSWORD)
    visitor.button("Log in").click()


def lose_the_reply(route):
    route.fetch()
    route.abort()


def test_a_guest_who_logs_in_is_asked_about_their_duel_and_games_and_returns_to_the_invite(visitor, embedded):
    guest, rival = Account.guest(embedded.url), Account.guest(embedded.url)
    me = Account.registered(embedded.url, new_name("ada"))
    game = guest.play_until_stuck(guest.post("/games"))
    duel, _, _ = start_duel(guest, rival)
    invite = f"/i/{rival.post('/invites')['code']}"
    ada = visitor(account=guest)
    ada.page.add_init_script(NOTE_PERSISTING)
    ada.open(invite).page.wait_for_function("() => window.askedToPersist")

    ada.link("Log in").click()
    log_in(ada, me)
    ada.button("Back to the duel").click()
    ada.waits_for_the_start()
    assert ada.account.name == guest.name

    ada.go(invite).link("Log in").click()
    log_in(ada, me)
    ada.button("Give it up").click()
    ada.sees("Bring your guest games along?")
    assert ada.axe_findings() == []
    ada.page.route("**/me/adopt", lose_the_reply, times=1)
    ada.button("Bring them along").click()
    ada.sees(f"{rival.name} invites you")
    assert (ada.path, ada.account.name) == (invite, me.name)
    assert rival.get(f"/duels/{duel['id']}")["reason"] == "resigned"
    ada.go("/games")
    expect(ada.link("Replay")).to_have_attribute("href", f"/g/{game['id']}")
    ada.looks_again()
    ada.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('adopting'))")


def test_the_games_of_a_guest_who_is_drawn_into_a_duel_meanwhile_come_over_after_it(visitor, embedded):
    guest, me = Account.guest(embedded.url), Account.registered(embedded.url, new_name("ada"))
    game, rival = guest.play_a_little(), Account.guest(embedded.url)
    ada = visitor(account=guest).open("/login?next=/games")
    log_in(ada, me)
    ada.sees("Bring your guest games along?")
    duel = rival.post(f"/invites/{guest.post('/invites')['code']}/accept")
    ada.button("Bring them along").click()
    ada.sees("come over yet")
    rival.post(f"/duels/{duel['id']}/resign")
    ada.looks_again()
    expect(ada.link("Resume")).to_have_attribute("href", f"/?game={game['id']}")


def test_a_guest_may_leave_their_games_and_a_login_leads_only_to_a_screen(visitor, embedded):
    guest, me = Account.guest(embedded.url), Account.registered(embedded.url, new_name("ada"))
    guest.play_a_little()
    ada = visitor(account=guest).open(f"/u/{me.name}")
    ada.link("Log in").click()
    log_in(ada, me)
    ada.button("Leave them").click()
    ada.sees("No games yet.")
    assert ada.path == f"/u/{me.name}"

    log_in(ada.go("/login?next=//example.org/"), me)
    ada.sees("New Game")
    assert ada.page.url == f"{embedded.url}/"


def test_a_lost_reply_to_register_and_logging_out_offline(visitor):
    ada = visitor().open("/register")
    ada.page.route("**/auth/register", lose_the_reply)
    name = new_name("ada")
    ada.fill(username=name, password=PASSWORD)
    ada.button("Register").click()
    expect(ada.link(f"Your profile, {name}")).to_be_visible()
    ada.sees("New Game")

    ada.go("/account").page.context.set_offline(True)
    ada.button("Log out").click()
    ada.sees(re.compile("You.re still logged in"))
    ada.button("Stay logged in").click()
    assert ada.account.name == name
    ada.button("Log out").click()
    ada.button("Forget it here").click()
    ada.sees("This browser has forgotten your login.")
    expect(ada.link(f"Your profile, {name}")).to_be_hidden()


def test_an_open_tab_follows_a_new_name_a_ban_and_its_end(visitor, cluster):
    me = Account.registered(cluster.urls[1], new_name("ada"))
    ada = visitor(cluster.url, account=me, clock=True, timezone_id="UTC").open(f"/u/{me.name}")
    ada.sees("No games yet.")
    name = new_name("grace")
    me.change(cluster, username=name)
    ada.page.clock.fast_forward(15_000)
    expect(ada.link(f"Your profile, {name}")).to_be_visible()
    expect(ada.page.get_by_role("heading", level=1)).to_have_text(name)

    ada.go("/").waits_until_saved()
    me.change(cluster, banned_until="2100-03-04 05:06:00+00")
    ada.sees("banned until March 4, 2100 at 5:06")
    me.change(cluster, banned_until=None)
    ada.page.clock.fast_forward(15_000)
    ada.waits_until_saved()

    me.change(cluster, banned_until="9999-01-01 00:00:00+00")
    ada.sees("banned for good")
    assert ada.axe_findings() == []
    ada.page.route("**/me/export", lambda route: route.abort(), times=1)
    ada.button("Download").click()
    ada.sees("be reached")
    # A large account's export takes far longer than any other request may.
    held = []
    ada.page.route("**/me/export", lambda route: held.append(route))
    with ada.page.expect_download() as download:
        ada.button("Download").click()
        ada.waits_for(lambda: held, "the request")
        ada.page.clock.fast_forward(600_000)
        ada.sees("Gathering your data")
        held[0].continue_()
    assert name in json.dumps(json.loads(download.value.path().read_text()))
    expect(ada.page.get_by_text("Gathering your data")).to_be_hidden()
    ada.button("Log out").click()
    ada.sees("Forgot your password?")


def test_a_banned_player_can_delete_their_account(visitor, embedded):
    me = Account.guest(embedded.url)
    me.change(embedded, banned_until="9999-01-01 00:00:00")
    ada = visitor(account=me).open()
    ada.button("Delete account").click()
    ada.page.get_by_role("dialog").get_by_role("button", name="Delete account").click()
    ada.sees("Your account is deleted.")


def test_a_token_is_made_listed_and_revoked(visitor, embedded):
    me = Account.registered(embedded.url, new_name("ada"))
    ada = visitor(account=me).open("/account")
    ada.button("New token").click()
    ada.fill(name="my bot")
    ada.button("Make a token").click()
    secret = ada.page.get_by_role("textbox", name="Token", exact=True).input_value()
    bot = Account(embedded.url, me.session | {"token": secret})
    assert bot.get("/me")["username"] == me.name
    ada.button("Done").click()

    ada.button("Revoke my bot").click()
    ada.button("Revoke").click()
    ada.sees("No tokens yet.")
    assert bot.call("GET", "/me", may_fail=True)["code"] == "unauthenticated"
    ada.link("API docs").click()
    expect(ada.page.locator("body")).to_contain_text("/me/tokens")


def test_an_app_that_signs_in_twice_has_one_row_which_shuts_it_out(visitor, embedded):
    me = Account.registered(embedded.url, new_name("ada"))
    for scope in ("play", "social"):
        code = query_of(me.post("/oauth/grants", **ASKING, scope=scope)["redirect"])["code"]
        httpx.post(f"{embedded.url}/api/v1/oauth/token", data=form_for(code), trust_env=False).raise_for_status()
    ada = visitor(account=me).open("/account")
    expect(ada.page.locator(".app-row")).to_have_count(1)
    ada.sees("Signed in 2 times · Can: read, social, play")
    ada.button("Revoke https://stats.example").click()
    ada.button("Revoke").click()
    ada.sees("You have let no app in.")
    assert me.get("/me/tokens")["results"] == []


def test_a_change_of_password_and_a_deletion_whose_replies_are_lost_say_that_they_worked(visitor, embedded):
    ada = visitor(account=Account.registered(embedded.url, new_name("ada"))).open("/account")
    dialog = ada.page.get_by_role("dialog")
    ada.button("Change password").click()
    ada.fill(old_password=PASSWORD, new_password="another long secret")
    ada.page.route("**/me/password", lose_the_reply, times=1)
    dialog.get_by_role("button", name="Change password").click()
    ada.sees("Your password is changed")

    ada.button("Delete account").click()
    ada.fill(password="another long secret")
    lost = []

    def lose_the_first_deletion(route):
        if route.request.method != "DELETE" or lost:
            return route.fallback()
        lost.append(route)
        return lose_the_reply(route)

    ada.page.route("**/me", lose_the_first_deletion)
    dialog.get_by_role("button", name="Delete account").click()
    ada.sees("Your account is deleted")
