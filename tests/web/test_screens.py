"""Every screen, as axe judges it, with the longest names allowed."""

import pytest
from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS
from tests.web.accounts import Account, new_name, start_duel
from tests.web.visitor import DESKTOP, PHONE


@pytest.mark.parametrize(("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_axe_finds_nothing_and_nothing_sticks_out(visitor, embedded, device, scheme):
    me, rival = (Account.registered(embedded.url, new_name("W" * 23)) for _ in range(2))
    game = rival.play_until_stuck(rival.post("/games"))
    me.play(me.post("/games"), DIRECTIONS * 12)
    ada = visitor(account=me, device=device, color_scheme=scheme, reduced_motion="reduce").open()

    def check(text):
        ada.sees(text)
        assert ada.axe_findings() == [], text
        assert ada.page_size()["width"] == device["viewport"]["width"], text

    def go(path, text):
        ada.page.evaluate("path => import('/static/web/js/router.js').then((it) => it.navigate(path))", path)
        expect(ada.page.locator("main")).to_have_attribute("aria-busy", "false")
        check(text)

    check("New Game")
    ground = ada.page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")
    assert ground == {"light": "rgb(244, 243, 251)", "dark": "rgb(16, 15, 36)"}[scheme]
    go(f"/i/{me.post('/invites')['code']}", "Copy link")
    go(f"/i/{rival.post('/invites')['code']}", "invites you")
    go("/duel", "Open invites")
    go("/leaderboards", "Around me")
    go(f"/g/{game['id']}", "Checked in your browser")
    ada.button(f"Report {rival.name}").click()
    check("What is wrong?")
    go("/g/nothing", "Nothing here")
    go("/help", "Slide and merge")
    go("/account", "Your data")
    go("/login", "Forgot your password?")

    duel, _, _ = start_duel(me, rival)
    go(f"/d/{duel['id']}", "Friendly")
    rival.post(f"/duels/{duel['id']}/resign")
    rival.post(f"/duels/{duel['id']}/rematch")
    check("wants a rematch")
    go(f"/u/{me.name}", "Solo games")
