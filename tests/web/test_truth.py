"""A screen shows what the server has, whatever it missed. The browser and the other device use different servers."""

import random

import pytest
from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS
from tests.web.accounts import Account, start_duel
from tests.web.visitor import KEYS

FAULTS = 8


@pytest.fixture
def link(link_to, cluster):
    return link_to(cluster.urls[0])


@pytest.fixture
def device(cluster):
    return Account.guest(cluster.urls[1])


def test_a_tab_that_was_offline_finds_the_true_best_and_a_new_game(visitor, link, device):
    game = device.post("/games")
    ada = visitor(link.url, account=device).open()
    ada.waits_until_saved()

    def play_three_games(game):
        for _ in range(2):
            game = device.post("/games", replace=device.play_until_stuck(game)["id"])
        return device.play_until_stuck(game)

    link.cut()
    last = play_three_games(game)
    link.mend()
    ada.sees_boards(last["board"])
    expect(ada.stat("Best")).to_have_text(f"{device.get('/me')['stats']['best_score']:,}")

    # Even a tab that has heard nothing of the games between.
    with ada.time_stopped():
        link.cut()
        play_three_games(device.post("/games", replace=last["id"]))
        link.mend()
        ada.button("Play again").press("Enter")
        expect(ada.stat("Moves")).to_have_text("0")
    assert device.latest_game()["status"] == "active"
    ada.sees_boards(device.latest_game()["board"])
    expect(ada.stat("Best")).to_have_text(f"{device.get('/me')['stats']['best_score']:,}")


def test_moves_made_while_a_screen_loads_are_not_missed(visitor, link, device):
    game = device.post("/games")
    ada = visitor(link.url, account=device)
    heard, held = [], []
    ada.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))

    ada.open("/help")
    ada.waits_for(lambda: '"hello"' in "".join(heard), "the socket")
    ada.page.route("**/api/v1/games?*", lambda route: held.append((route, route.fetch())))
    ada.link("Solo").click()
    ada.waits_for(lambda: held, "the reading")
    game = device.play(game, DIRECTIONS * 3)
    ada.waits_for(lambda: '"game_changed"' in "".join(heard), "the moves")
    for route, reply in held:
        route.fulfill(response=reply)
    ada.sees_boards(game["board"])


def test_a_return_to_the_tab_reads_again_what_no_event_tells_of(visitor, link, device):
    ada = visitor(link.url, account=device).open("/account")
    ada.sees("No tokens yet")
    device.post("/me/tokens", name="made elsewhere")
    ada.looks_again()
    ada.sees("made elsewhere")


def test_a_stalled_duel_says_reconnecting_within_two_seconds(visitor, link, device, cluster):
    rival = Account.guest(cluster.urls[1])
    duel, game, theirs = start_duel(device, rival)
    ada = visitor(link.url, account=device, clock=True).open(f"/d/{duel['id']}")
    ada.waits_for_the_start()

    def says_so_and_takes_no_move(moves):
        ada.sees("Reconnecting")
        ada.page.keyboard.type("wsad" * 6)
        link.mend()
        ada.waits_until_saved()
        expect(ada.page.get_by_text("Reconnecting")).to_be_hidden()
        assert device.latest_duel()["game"]["seq"] == moves

    with ada.time_stopped() as clock:
        ada.waits_until_saved()
        link.stall()
        clock.run_for(2000)
        says_so_and_takes_no_move(0)

        link.stall()
        ada.press(game["legal"][0])
        clock.run_for(2000)
        says_so_and_takes_no_move(1)

        # One way only: the opponent's moves still come.
        link.requests.clear()
        ada.press(device.latest_duel()["game"]["legal"][0])
        clock.run_for(1000)
        while not theirs["score"]:
            theirs = rival.play(theirs, DIRECTIONS)
        expect(ada.page.locator("[data-side='1'] .side-score")).to_have_text(str(theirs["score"]))
        clock.run_for(1000)
        says_so_and_takes_no_move(2)


def play_through_faults(ada, link, dice, read_game, meanwhile):
    """Keys are pressed throughout, and each fault falls at a random point among them and their replies."""

    def play():
        for direction in dice.choices(DIRECTIONS, k=dice.randrange(4)):
            ada.page.keyboard.press(KEYS[direction])

    for _ in range(FAULTS):
        play()
        dice.choice([link.replies.clear, link.requests.clear, link.stall, link.cut])()
        play()
        meanwhile()
        if dice.random() < 0.7:
            link.cut()
            play()
        link.mend()
        # The browser's own word that the network is back spares the wait between retries.
        ada.page.evaluate("dispatchEvent(new Event('online'))")
        if dice.random() < 0.7:
            ada.waits_until_saved()
            ada.waits_for(lambda: ada.boards() == [read_game()["board"]], "the server's board")
    ada.waits_until_saved()


def test_after_seeded_drops_a_solo_game_and_a_duel_show_what_the_api_has(visitor, link, device, cluster):
    dice = random.Random(2048)
    ada = visitor(link.url, account=device).open()
    ada.waits_until_saved()

    def other_device():
        if dice.random() < 0.4:
            game = device.latest_game()
            # The browser's moves may land first.
            device.call("POST", f"/games/{game['id']}/inputs", may_fail=True, seq=game["seq"] + 1, actions=["left"])

    play_through_faults(ada, link, dice, device.latest_game, other_device)
    game = device.latest_game()
    assert game["moves"] > FAULTS
    ada.sees_boards(game["board"])
    for name, value in ("Moves", game["moves"]), ("Score", game["score"]), ("Best", game["score"]):
        expect(ada.stat(name)).to_have_text(f"{value:,}")

    rival = Account.guest(cluster.urls[1])
    duel, _, _ = start_duel(device, rival)
    ada.link("Join").click()
    ada.waits_for_the_start()

    def rival_moves():
        rival.play(rival.latest_duel()["game"], DIRECTIONS)

    play_through_faults(ada, link, dice, lambda: device.latest_duel()["game"], rival_moves)
    link.cut()
    rival_moves()
    duel = rival.post(f"/duels/{duel['id']}/resign")
    link.mend()
    ada.sees("You win!")
    ada.sees_boards(device.latest_duel()["game"]["board"])
    assert duel["players"][0]["moves"] > 0
    expect(ada.page.locator(".side-score")).to_have_text([f"{player['score']:,}" for player in duel["players"]])
