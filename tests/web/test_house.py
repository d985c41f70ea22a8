"""Someone to play on a server with nobody on it: the house, ghosts and the daily game."""

import re
from datetime import date, timedelta
from uuid import UUID

from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS
from tests.support.deadlines import database_of, run_out
from tests.web.accounts import PASSWORD, Account, new_name, no_hurry, start_duel
from tests.web.visitor import PHONE
from tools.stack import wait_for

FULL = {"status": 409, "json": {"code": "limit_reached", "detail": "Too many."}}


def resign(visitor):
    visitor.button("Resign").click()
    visitor.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    visitor.sees("You resigned.")


def rival_name(visitor):
    return visitor.page.locator("[data-side='1'] .side-name")


def test_a_first_visitor_plays_the_house_a_rematch_a_ghost_and_the_daily_game(visitor, embedded):
    ada = visitor(device=PHONE, permissions=["clipboard-read", "clipboard-write"]).open()
    ada.link("Play online").tap()
    ada.button("Mini 0 waiting").tap()
    ada.sees("Nobody to play yet")
    me = ada.account
    assert ada.out_of_view("main button") == []
    wait_for(lambda: me.get("/queue")["waiting"]["mini"] == 1, "the ticket")
    ada.button("Casual").tap()

    ada.waits_for_the_start()
    first = me.latest_duel()
    no_hurry(embedded, first)
    assert me.get("/queue")["waiting"]["mini"] == 0
    expect(rival_name(ada)).to_have_text("House (casual)")
    ada.press(*DIRECTIONS * 3)
    ada.waits_until_saved()
    expect(ada.page.locator("[data-side='1'] .side-score")).not_to_have_text("0")
    assert (first["kind"], first["mode"]) == ("house", "mini")
    run_out(embedded.env, first["id"])
    ada.sees("Time ran out")

    ada.button("Rematch").tap()
    ada.waits_for_the_start()
    assert me.latest_duel()["previous"] == first["id"]
    resign(ada)
    ada.link("Replay").tap()
    ada.link("Previous duel").tap()
    expect(ada.page).to_have_url(re.compile(first["id"]))
    expect(ada.link("Their rematch")).to_be_visible()
    expect(ada.page.get_by_role("button", name="Report")).to_have_count(0)
    assert ada.axe_findings() == []

    original = me.get(f"/games/{first['game']['id']}/replay")
    ada.button(f"Race this: {me.name}\N{RIGHT SINGLE QUOTATION MARK}s game").tap()
    ada.sees("Your ghost repeats a recorded game")
    ada.button("Ready").tap()
    ada.waits_for_the_start()
    no_hurry(embedded, me.latest_duel())
    expect(rival_name(ada)).to_have_text("Your ghost")
    wait_for(lambda: me.latest_duel()["players"][1]["seq"] == len(original["actions"]), "the ghost's last input")
    expect(ada.page.locator("[data-side='1'] .side-score")).to_have_text(f"{original['score']:,}")
    resign(ada)
    ghost = me.get(f"/games/{me.latest_duel()['players'][1]['game']}/replay")
    assert original["actions"]
    for field in "seed", "actions", "times_ms", "board":
        assert ghost[field] == original[field]

    def raced(path, whose, name):
        ada.go(path).button(f"Race this: {whose}\N{RIGHT SINGLE QUOTATION MARK}s game").tap()
        ada.sees(f"{name} repeats a recorded game")
        duel = me.latest_duel()
        me.post(f"/duels/{duel['id']}/resign")
        return duel["players"][1]["ghost_of"]["game"]

    assert raced(f"/d/{me.latest_duel()['id']}/replay", "Your ghost", "Your ghost") == original["game"]
    assert raced(f"/d/{first['id']}/replay", "House (casual)", "Ghost of the house") == first["players"][1]["game"]

    ada.link("Daily").tap()
    ada.sees("One try, no undo")
    ada.press(*DIRECTIONS * 4)
    ada.waits_until_saved()
    expect(ada.stat("Streak")).to_have_text("1")
    game = me.post("/games", daily=True)
    ada.sees_boards(game["board"])
    ada.button("End game").tap()
    ada.page.get_by_role("dialog").get_by_role("button", name="End game").tap()
    ada.sees("Done for today")
    ada.page.reload()
    ada.sees("Done for today")
    assert ada.page_size() == PHONE["viewport"]
    ada.button("Share").tap()
    ada.button("Copy result").tap()
    ada.sees("Result copied.")
    assert ada.axe_findings() == []
    (row,) = me.get(f"/leaderboards/daily?around={me.name}&limit=1")["results"]
    assert ada.page.evaluate("navigator.clipboard.readText()").splitlines() == [
        f"duel2048 daily, {game['daily']}",
        f"🧩 {game['score']} points in {game['moves']} moves",
        f"🏅 No. {row['rank']} so far",
        f"{embedded.url}/daily",
    ]
    ada.button("Close").tap()
    ada.link("Today\N{RIGHT SINGLE QUOTATION MARK}s leaders").tap()
    expect(ada.page.locator(".mine b")).to_have_text(str(game["score"]))
    expect(ada.page.get_by_role("link", name="Watch")).to_have_count(0)


def test_a_stuck_player_does_not_wait_for_a_ghost_that_has_finished(visitor, embedded):
    me, rival = Account.guest(embedded.url), Account.guest(embedded.url)
    duel, game, _ = start_duel(me, rival)
    me.play(game, game["legal"][:1])
    rival.post(f"/duels/{duel['id']}/resign")
    race = me.post("/duels", ghost=game["id"])
    me.post(f"/duels/{race['id']}/ready")
    game = me.game_once_started(race)
    no_hurry(embedded, me.latest_duel())
    ada = visitor(account=me).open(f"/d/{race['id']}")
    ada.waits_for_the_start()
    me.play_until_stuck(game)
    ada.sees("The ghost has no more moves")
    expect(ada.page.get_by_text("plays on").filter(visible=True)).to_have_count(0)


def test_a_full_house_leaves_the_ticket_and_a_real_duel_can_be_raced(visitor, embedded):
    me, rival = (Account.registered(embedded.url, new_name("W" * 23)) for _ in range(2))
    ada = visitor(account=me, device=PHONE)
    ada.page.route("**/api/v1/duels", lambda route: route.fulfill(**FULL), times=1)
    ada.open("/queue?mode=big").button("Expert").tap()
    ada.sees("playing as many duels as it can")
    wait_for(lambda: rival.call("PUT", "/queue", mode="big")["status"] == "matched", "the match")
    duel = rival.latest_duel()
    no_hurry(embedded, duel)
    rival.post(f"/duels/{duel['id']}/ready")
    ada.button("Ready").tap()
    games = [player.play(player.game_once_started(duel), DIRECTIONS * 4) for player in (me, rival)]
    rival.post(f"/duels/{duel['id']}/resign")
    ada.sees("You win!")

    def races(path, whose, game, name):
        ada.go(path)
        assert ada.axe_findings() == []
        assert ada.page_size()["width"] == PHONE["viewport"]["width"]
        ada.button(f"Race this: {whose} game").tap()
        expect(rival_name(ada)).to_have_text(name)
        assert me.latest_duel()["players"][1]["ghost_of"]["game"] == game["id"]
        ada.button("Leave").tap()
        ada.sees("Called off")

    theirs = f"{rival.name}\N{RIGHT SINGLE QUOTATION MARK}s"
    races("/leaderboards?board=duel-score&mode=big", theirs, games[1], f"Ghost of {rival.name}")
    races("/games", "your", games[0], "Your ghost")

    ada.go("/duel").button("Beginner").tap()
    ada.waits_for_the_start()
    resign(ada)
    ada.page.route("**/rematch", lambda route: route.fulfill(**FULL))
    with ada.page.expect_response("**/rematch"):
        ada.button("Rematch").tap()
    ada.sees("playing as many duels as it can")
    ada.go(f"/u/{me.latest_duel()['players'][1]['user']['username']}")
    ada.sees("The server plays this account")
    expect(ada.page.locator("main button")).to_have_count(0)


def test_the_days_end_ends_the_game_on_screen_and_offers_the_next(visitor, embedded):
    me = Account.guest(embedded.url)
    game = me.play_a_little(daily=True)
    ada = visitor(account=me).open("/daily")
    ada.sees_boards(game["board"])
    assert ada.axe_findings() == []

    today = date.fromisoformat(game["daily"])
    with database_of(embedded.env) as run:
        values = str(today - timedelta(1)), f"{today} 00:00:00", UUID(game["id"]).hex
        run("UPDATE games_game SET daily = ?, ends_at = ? WHERE id = ?", *values)
    ada.looks_again()
    ada.sees("The day is over")
    expect(ada.link("Replay")).to_have_attribute("href", f"/g/{game['id']}")
    ada.button("Today\N{RIGHT SINGLE QUOTATION MARK}s game").click()
    expect(ada.stat("Moves")).to_have_text("0")
    ada.press(me.post("/games", daily=True)["legal"][0])
    expect(ada.stat("Streak")).to_have_text("2")

    ada.go("/games").link("Replay").click()
    ada.sees("Checked in your browser")

    ada.go("/login").fill(username=Account.registered(embedded.url, new_name("ada")).name, password=PASSWORD)
    ada.button("Log in").click()
    ada.sees("Bring your guest games along?")
