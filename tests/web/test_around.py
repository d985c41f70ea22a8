"""Accounts, leaderboards, profiles, and the client as an installed app."""

import re

from playwright.sync_api import expect

from tests.web.accounts import PASSWORD, Account, new_name
from tests.web.visitor import PHONE
from tools.stack import wait_for


def test_a_guest_registers_keeps_their_game_logs_out_and_resets_their_password(visitor, embedded):
    name, taken = new_name("ada"), Account.registered(embedded.url, new_name("bob")).name
    email = f"{name}@example.org"
    ada = visitor().open()
    ada.waits_until_saved()
    game = ada.account.latest_game()
    ada.link("Log in").click()
    ada.link("Register").click()
    ada.fill(email=email, username=taken, password=PASSWORD)
    ada.button("Register").click()
    expect(ada.page.get_by_label("Username")).to_have_attribute("aria-invalid", "true")
    ada.fill(username=name)
    ada.button("Register").click()
    ada.sees_boards(game["board"])

    ada.link(f"Your profile, {name}").click()
    ada.link("Account").click()
    ada.button("Log out").click()
    ada.link("Forgot your password?").click()
    ada.sees("Ask whoever runs this server")
    mailed = re.search(r"/reset#\S+", embedded.manage("reset_link", name).stdout)[0]
    ada.open(f"{mailed}).")
    ada.fill(new_password="another long secret")
    ada.page.route("**/password-reset/confirm", lambda route: (route.fetch(), route.abort()), times=1)
    ada.button("Set the password").click()
    ada.sees("Your password is changed")
    ada.go(mailed).sees("This link no longer works")
    ada.link("Log in").click()
    ada.sees("Forgot your password?")

    ada.fill(username=name, password=PASSWORD)
    ada.button("Log in").click()
    expect(ada.page.get_by_role("alert")).not_to_be_empty()
    ada.fill(password="another long secret")
    ada.page.keyboard.press("Enter")
    ada.sees_boards(game["board"])

    ada.open("/account").button("Delete account").click()
    ada.fill(password="another long secret")
    ada.page.keyboard.press("Enter")
    ada.sees("Your account is deleted.")


def test_around_me_leads_to_a_report_a_profile_and_a_replay(visitor, embedded):
    me, other = Account.guest(embedded.url), Account.guest(embedded.url)
    mine, theirs = (player.play_until_stuck(player.post("/games")) for player in (me, other))
    ada = visitor(account=me).open("/leaderboards")
    ada.page.get_by_role("radio", name="Day", exact=True).check()
    with ada.page.expect_response(re.compile(f"period=day.*around={me.name}")):
        ada.page.get_by_label("Around me").check()
    expect(ada.page.locator("li.mine")).to_contain_text(f"{mine['score']:,}")
    ada.link(f"Watch {me.name}\N{RIGHT SINGLE QUOTATION MARK}s game").click()
    ada.sees_boards(mine["board"])

    ada.link(f"Your profile, {me.name}").click()
    expect(ada.link("Replay")).to_have_attribute("href", f"/g/{mine['id']}")

    ada.open(f"/u/{other.name}").link("Replay").first.click()
    ada.sees_boards(theirs["board"])
    ada.button(f"Report {other.name}").click()
    ada.fill(reason="Plays like a machine")
    with ada.page.expect_response("**/reports") as report:
        ada.button("Send report").click()
    assert report.value.status == 201
    assert report.value.request.post_data_json == {
        "user": other.session["user"]["id"],
        "game": theirs["id"],
        "reason": "Plays like a machine",
    }
    ada.sees("The moderators will take a look, and let you know.")


def test_a_board_that_fails_to_load_says_so_and_back_returns_to_the_same_page(visitor, embedded):
    for _ in range(26):
        player = Account.guest(embedded.url)
        player.post(f"/games/{player.play_a_little()['id']}/end")
    ada = visitor().open("/leaderboards")
    rows = ada.page.locator("main li")
    expect(rows).to_have_count(25)
    ada.page.route("**/leaderboards/score?*", lambda route: route.abort())
    ada.page.get_by_role("radio", name="Score", exact=True).check()
    expect(ada.page.get_by_role("alert")).to_contain_text("be reached")
    expect(rows).to_have_count(0)
    ada.page.unroute_all()
    ada.button("Try again").dispatch_event("click")

    ada.button("Show more").click()
    rows.nth(25).get_by_role("link").first.click()
    ada.sees("Best games")
    ada.page.go_back()
    expect(rows.nth(25)).to_be_in_viewport()
    expect(ada.page.get_by_role("radio", name="Score", exact=True)).to_be_checked()


def test_a_mistyped_link_opens_a_page_that_helps(visitor, embedded):
    host = Account.guest(embedded.url)
    ada = visitor().open("/leaderbords")
    ada.sees("The link may be mistyped")
    expect(ada.link("Play 2048")).to_be_visible()
    ada.open(f"/i/{host.post('/invites')['code']}),").sees(f"{host.name} invites you")


def test_a_name_stays_text_even_if_a_server_let_markup_through(visitor, embedded):
    name = "<img src=x onerror=alert(1)>"
    invite = Account.guest(embedded.url).post("/invites")
    invite["host"]["username"] = name
    ada = visitor()
    ada.page.route("**/api/v1/invites/*", lambda route: route.fulfill(json=invite))
    ada.open(f"/i/{invite['code']}").sees(f"{name} invites you")
    expect(ada.page.locator("main img")).to_have_count(0)


SET_ONLINE = """(value) => {
  Object.defineProperty(navigator, "onLine", { value, configurable: true });
  dispatchEvent(new Event(value ? "online" : "offline"));
}"""


def test_it_can_be_installed_and_says_so_when_offline(visitor, link_to, embedded):
    link = link_to(embedded.url)
    ada = visitor(link.url, device=PHONE, service_workers="allow").open()
    ada.waits_until_saved()
    board = ada.account.latest_game()["board"]
    wait_for(lambda: ada.page.evaluate("navigator.serviceWorker.controller !== null"), "the worker")
    objections = ada.page.context.new_cdp_session(ada.page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in objections["installabilityErrors"]} <= {"in-incognito"}

    ada.page.context.set_offline(True)
    ada.sees(re.compile("You.re offline"))
    link.cut()
    ada.page.reload()
    ada.sees("The server deals every tile")
    # Playwright's own switch does not reach a page that the worker served.
    for online, heading in (False, "You.re offline"), (True, "The server can.t be reached"):
        ada.page.evaluate(SET_ONLINE, online)
        expect(ada.page.get_by_role("heading")).to_have_text(re.compile(heading))
    assert ada.axe_findings() == []
    link.mend()
    ada.page.context.set_offline(False)
    ada.sees("New Game")
    ada.sees_boards(board)
