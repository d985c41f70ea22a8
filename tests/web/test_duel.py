import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS
from tests.support.deadlines import run_out
from tests.web.accounts import Account, moves_that_work, no_hurry, start_duel
from tests.web.visitor import KEYS, PHONE
from tools.stack import wait_for

# Hours out, as on a device whose clock was set by hand.
WRONG_CLOCK = "{ const now = Date.now; Date.now = () => now() + 5 * 3600_000; }"
# What a browser keeps from a server on plain HTTP, such as one on a home network.
PLAIN_HTTP = "for (const name of ['clipboard', 'locks', 'serviceWorker']) delete Navigator.prototype[name];"
PRESS_AT_THE_START = """(keys) => {
  const duel = document.querySelector(".duel");
  new MutationObserver(() => {
    if (duel.dataset.phase !== "playing" || duel.querySelector(".cut-off")) return;
    for (const key of keys.splice(0)) dispatchEvent(new KeyboardEvent("keydown", { key }));
  }).observe(duel, { attributes: true });
}"""


def agree(player, other):
    """The player's board, and their score on both screens, are what the server has."""
    player.waits_until_saved()
    game = player.account.latest_duel()["game"]
    player.sees_boards(game["board"])
    for screen, side in (player, 0), (other, 1):
        expect(screen.page.locator(f"[data-side='{side}'] .side-score")).to_have_text(f"{game['score']:,}")
        expect(screen.page.locator(f"[data-side='{side}'] .chip")).to_have_text(str(game["best_tile"]))
    return game


def seconds_shown(visitor):
    minutes, seconds = visitor.page.get_by_role("timer").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_two_browsers_duel_from_an_invite_link_through_a_reload_and_a_rematch(visitor, link_to, cluster):
    near, far = (link_to(url, round_trip=0.15) for url in cluster.urls)
    ada = visitor(near.url, permissions=["clipboard-read", "clipboard-write"]).open()
    bob = visitor(far.url, device=PHONE, reduced_motion="no-preference")
    bob.page.add_init_script(WRONG_CLOCK + PLAIN_HTTP)

    ada.button("Play with a friend").click()
    ada.button("Copy link").click()
    ada.sees("Link copied.")
    bob.open(urlsplit(ada.page.evaluate("navigator.clipboard.readText()")).path)
    bob.sees(f"{ada.account.name} invites you")
    bob.button("Accept").tap()
    ada.button("Ready").click()
    bob.sees("is ready and waiting")
    bob.button("Ready").tap()

    for player in ada, bob:
        player.waits_for_the_start()
    ada.press(*DIRECTIONS * 5)
    for direction in DIRECTIONS:
        bob.swipe(direction)
    assert agree(ada, bob)["score"] > 0
    before = agree(bob, ada)
    assert before["moves"] > 0
    assert bob.page_size() == PHONE["viewport"]
    wait_for(lambda: 0 < seconds_shown(bob) == seconds_shown(ada) < 180, "the clocks to agree", timeout=20)
    no_hurry(cluster, ada.account.latest_duel())

    bob.page.reload()
    assert agree(bob, ada) == before
    bob.swipe(before["legal"][0])
    assert agree(bob, ada)["moves"] == before["moves"] + 1

    far.cut()
    bob.sees("Reconnecting")
    ada.press(*DIRECTIONS * 3)
    ada.waits_until_saved()
    far.mend()
    agree(ada, bob)

    bob.button("🔥").tap()
    expect(ada.page.locator("[data-side='1'] .reaction")).to_have_text("🔥")
    bob.button("Resign").tap()
    bob.page.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    bob.sees("You resigned.")
    ada.sees("You win!")
    ada.sees(f"{bob.account.name} resigned.")

    ada.button("Rematch").click()
    bob.button("Accept rematch").tap()
    for player, series in (ada, "1\N{EN DASH}0"), (bob, "0\N{EN DASH}1"):
        player.waits_for_the_start()
        player.sees(f"Series {series}")
    ada.press(*DIRECTIONS * 2)
    assert agree(ada, bob)["duel"] != before["duel"]


def test_play_online_from_an_empty_queue_to_a_duel_that_the_clock_ends(visitor, make_embedded):
    server = make_embedded({"DUEL2048_PACE": "5"})
    rival = Account.guest(server.url)
    ada = visitor(server.url, clock=True)
    ada.open().link("Play online").click()
    ada.sees("Finding an opponent")
    ada.page.clock.fast_forward(9000)
    ada.sees("Nobody to play yet")
    assert ada.axe_findings() == []
    with ada.page.expect_response(lambda reply: reply.request.method == "DELETE"):
        ada.button("Cancel").click()
    assert rival.call("PUT", "/queue")["status"] == "waiting"

    ada.link("Play online").click()
    wait_for(lambda: rival.call("PUT", "/queue")["status"] == "matched", "the match")
    duel = rival.latest_duel()
    no_hurry(server, duel)
    expect(ada.button("Ready")).to_be_focused()
    rival.post(f"/duels/{duel['id']}/ready")
    # Faster than the pace allows, so most of them must wait their turn.
    keys = [direction for direction, _ in moves_that_work(server, duel["game"], 17)]
    ada.page.evaluate(PRESS_AT_THE_START, [KEYS[key] for key in keys])
    ada.page.keyboard.press("Enter")
    wait_for(lambda: ada.account.latest_duel()["game"]["seq"] == len(keys), "the moves")
    run_out(server.env, duel["id"])
    ada.sees("Time ran out")
    assert rival.get(f"/games/{ada.account.latest_duel()['game']['id']}/replay")["actions"] == keys

    rival.post(f"/duels/{duel['id']}/rematch")
    ada.button("Decline").click()
    ada.sees("You declined a rematch.")


def test_a_spectator_sees_scores_live_and_then_the_replay(visitor, embedded):
    ada, bob = Account.guest(embedded.url), Account.guest(embedded.url)
    duel, first, second = start_duel(ada, bob)
    eve = visitor().open(f"/d/{duel['id']}")
    eve.sees("watching live")
    eve.sees_boards()
    first = ada.play_until_stuck(first)
    expect(eve.page.get_by_role("group", name=ada.name)).to_contain_text(re.compile(f"{first['score']:,}.*Stuck"))
    assert eve.axe_findings() == []

    opening, second = second["board"], bob.play_until_stuck(second)
    eve.sees("Both boards are stuck")
    eve.page.reload()
    eve.sees("Checked in your browser")
    order = [player["game"] for player in duel["players"]]
    eve.sees_boards(*(game["board"] for game in sorted([first, second], key=lambda game: order.index(game["id"]))))
    expect(eve.page.locator(".plot polyline")).to_have_count(2)
    assert eve.axe_findings() == []

    position = eve.page.get_by_role("slider")
    position.fill("0")
    eve.sees_boards(opening, opening)
    eve.button("Next move").click()
    expect(position).to_have_value("1")
    eve.button("Play").click()
    expect(position).not_to_have_value("1")
    assert eve.page.evaluate("localStorage.length") == 0


def test_a_double_tap_on_ready_or_rematch_is_one_act(visitor, embedded):
    me, rival = Account.guest(embedded.url), Account.guest(embedded.url)
    duel = me.post(f"/invites/{rival.post('/invites')['code']}/accept")
    ada = visitor(account=me, clock=True).open(f"/d/{duel['id']}")
    acts = []
    ada.page.on("request", lambda sent: sent.method != "GET" and acts.append((sent.method, sent.url.split("/")[-1])))
    ada.double_tap(ada.button("Ready"), changed=ada.button("Not ready"))
    me.post(f"/duels/{duel['id']}/ready")
    rival.post(f"/duels/{duel['id']}/ready")
    rival.post(f"/duels/{duel['id']}/resign")
    ada.double_tap(ada.button("Rematch"), changed=ada.button("Withdraw"))
    assert set(acts) == {("POST", "ready"), ("POST", "rematch")}

    # Nor does a tap meant for Rematch land on what the opponent's offer puts in its place.
    ada.button("Withdraw").click()
    ada.button("Rematch").hover()
    with ada.time_stopped() as clock:
        acts.clear()
        rival.post(f"/duels/{duel['id']}/rematch")
        expect(ada.button("Decline")).to_be_visible()
        clock.run_for(200)
        ada.button("Decline").click(force=True)
    ada.button("Accept rematch").click()
    ada.sees("to get ready")
    me.waits_for_the_rematch(duel)
    assert ("DELETE", "rematch") not in acts
