"""Whatever a player asks of a full server waits, says why, and goes on by itself."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS
from tests.support.fullness import full
from tests.web.accounts import PASSWORD, Account, new_name, start_duel
from tests.web.visitor import PHONE

WAITING = "The server is very busy, and duels under way come first. Stay here"
BUSY = {"status": 503, "json": {"code": "unavailable", "detail": "Full.", "cause": "busy", "retry_after_ms": 100}}
A_DUEL = re.compile("/d/")


@contextmanager
def waiting_for_room(player, route, method="POST"):
    """The route is refused until the page says why it waits."""
    pattern = f"**/api/v1{route}"
    player.page.route(pattern, lambda it: it.fulfill(**BUSY) if it.request.method == method else it.fallback())
    yield
    player.sees(WAITING)
    player.page.unroute(pattern)
    expect(player.page.get_by_text(WAITING)).to_have_count(0)


def test_the_queue_the_house_and_an_invite(visitor, make_embedded):
    server = make_embedded()
    ada, bob = (visitor(server.url, account=Account.guest(server.url)) for _ in range(2))
    ada.open("/queue").sees("Finding an opponent")
    code = Account.guest(server.url).post("/invites")["code"]
    cyd, dee = (visitor(server.url, device=PHONE).open(path) for path in ("/duel", f"/i/{code}"))
    with full(server):
        bob.open("/queue")
        cyd.button("Casual").tap(), dee.button("Accept").tap()
        for player in ada, bob, cyd, dee:
            player.sees(WAITING)
        assert cyd.axe_findings() == []
    for player in ada, bob, cyd, dee:
        expect(player.page).to_have_url(A_DUEL)


def test_a_wait_ends_when_it_is_cancelled_or_its_screen_is_left(visitor, embedded):
    me, asked = Account.guest(embedded.url), []
    ada = visitor(account=me, clock=True).open("/help").go("/duel")
    ada.page.route("**/api/v1/duels", lambda route: (asked.append(route), route.fulfill(**BUSY)))
    with ada.time_stopped() as clock:
        for stop in lambda: ada.button("Cancel").press("Enter"), ada.page.go_back:
            ada.button("Casual").press("Enter")
            ada.sees(WAITING)
            stop()
            expect(ada.page.get_by_role("dialog")).to_have_count(0)
            clock.run_for(1100)
    ada.sees("Slide and merge")
    assert (len(asked), ada.page.locator("[data-kind=toast]").count()) == (2, 0)


def test_rematches_and_the_line_that_says_why(visitor, embedded):
    me, rival = Account.guest(embedded.url), Account.guest(embedded.url)
    duel, game, _ = start_duel(me, rival)
    me.play(game, DIRECTIONS * 4)
    ada = visitor(account=me).open(f"/d/{duel['id']}")
    ada.waits_for_the_start()
    ada.page.route("**/analysis", lambda route: route.fulfill(**BUSY), times=2)
    rival.post(f"/duels/{duel['id']}/resign")
    with waiting_for_room(ada, "/duels/*/rematch"):
        ada.button("Rematch").click()
    ada.sees(f"Waiting for {rival.name}")
    ada.sees("Until the resignation")

    ada.button("Withdraw").click()
    expect(ada.button("Rematch")).to_be_visible()
    rival.post(f"/duels/{duel['id']}/rematch")
    with waiting_for_room(ada, "/duels/*/rematch"):
        ada.go("/help").button("Accept").click()
    expect(ada.page).to_have_url(re.compile(me.waits_for_the_rematch(duel)))


def test_logging_in_a_new_game_an_invite_a_list_and_hosting(visitor, embedded):
    me = Account.registered(embedded.url, new_name("ada"))
    first = me.post("/games")
    ada = visitor().open("/login")
    ada.fill(username=me.name, password=PASSWORD)
    with waiting_for_room(ada, "/auth/login"):
        ada.button("Log in").click()
    with waiting_for_room(ada, "/games"):
        ada.button("New Game").click()
    assert me.latest_game()["id"] != first["id"]
    with waiting_for_room(ada, "/invites"):
        ada.go("/duel").button("Play with a friend").click()
    ada.sees("Send this link")
    with waiting_for_room(ada, "/leaderboards/*", "GET"):
        ada.go("/leaderboards")

    ada.go("/arenas/new").fill(name="Club")
    ada.button("In 5 minutes").click()
    with waiting_for_room(ada, "/arenas"):
        ada.button("Make the arena").click()
    with waiting_for_room(ada, "/arenas/*/start"):
        ada.button("Start now").click()
    expect(ada.button("Close early")).to_be_visible()


def test_a_download_which_keeps_its_name(visitor, embedded):
    arena = Account.registered(embedded.url, new_name("host")).post("/arenas", name="Класс 7", minutes=30)
    Account.guest(embedded.url).call("PUT", "/queue", arena=arena["id"])
    ada = visitor().open(f"/a/{arena['id']}")
    with ada.page.expect_download() as download, waiting_for_room(ada, "/arenas/*/standings.csv", "GET"):
        ada.link("Standings as CSV").click()
    assert download.value.suggested_filename.startswith("класс-7-")
