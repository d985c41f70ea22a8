"""Every screen, as axe judges it, with the longest names allowed."""

import pytest

from duel2048.engine.board import DIRECTIONS
from tests.web.accounts import Account, new_name, start_duel
from tests.web.visitor import DESKTOP, ON_ITS_SIDE, PHONE


@pytest.mark.parametrize(("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_axe_finds_nothing_and_nothing_sticks_out(visitor, embedded, device, scheme):
    me, rival = (Account.registered(embedded.url, new_name("W" * 23)) for _ in range(2))
    game = rival.play_until_stuck(rival.post("/games"))
    me.play(me.post("/games"), DIRECTIONS * 12)
    ada = visitor(account=me, device=device, color_scheme=scheme).open()

    def check(text):
        ada.sees(text)
        assert ada.axe_findings() == [], text
        assert ada.page_size()["width"] == device["viewport"]["width"], text

    def go(path, text):
        ada.go(path)
        check(text)

    check("New Game")
    ground = ada.page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")
    assert ground == {"light": "rgb(244, 243, 251)", "dark": "rgb(16, 15, 36)"}[scheme]
    go(f"/i/{me.post('/invites')['code']}", "Copy link")
    go(f"/i/{rival.post('/invites')['code']}", "invites you")
    rival.post("/invites", to=me.name)
    ada.sees("challenges you")
    go("/duel", "Open invites")
    go("/leaderboards", "Around me")
    go(f"/g/{game['id']}", "Checked in your browser")
    ada.button(f"Report {rival.name}").click()
    check("What is wrong?")
    go("/g/nothing", "Nothing here")
    go("/help", "Slide and merge")
    me.post("/me/tokens", name="W" * 100)
    go("/account", "Your data")
    go("/login", "Forgot your password?")

    duel, _, _ = start_duel(me, rival)
    go(f"/d/{duel['id']}", "Friendly")
    rival.post(f"/duels/{duel['id']}/resign")
    rival.post(f"/duels/{duel['id']}/rematch")
    check("wants a rematch")
    go(f"/u/{me.name}", "Solo games")


def test_invites_results_and_replays_fit_a_phone_on_its_side(visitor, embedded):
    me, rival = (Account.registered(embedded.url, new_name("Wilhelmina_von_Humboldt")) for _ in range(2))
    game = me.post("/games")
    ada = visitor(account=me, device=PHONE).open()

    def fits(text, selector):
        ada.sees(text)
        for viewport in *ON_ITS_SIDE, PHONE["viewport"]:
            ada.page.set_viewport_size(viewport)
            assert ada.out_of_view(selector) == [], (text, viewport)

    ada.waits_until_saved()
    me.play_until_stuck(game)
    fits("Game over", ".table :is(.board, .button, .stat)")
    ada.go(f"/g/{game['id']}")
    fits("Checked in your browser", ".board, .transport > *")

    for path, text in ("/duel", "Live now"), (f"/i/{rival.post('/invites')['code']}", "invites you"):
        ada.go(path)
        fits(text, "main .primary")

    duel, _, _ = start_duel(me, rival)
    ada.go(f"/d/{duel['id']}")
    rival.post(f"/duels/{duel['id']}/resign")
    rival.post(f"/duels/{duel['id']}/rematch")
    fits("wants a rematch", ".veil :is(h2, p, .button), .scoreboard")
    ada.link("Replay").click()
    ada.sees("wants a rematch")
    fits("Checked in your browser", ".board, .transport > *")
