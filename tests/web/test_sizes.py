"""Boards of every size, and duels in every mode."""

from urllib.parse import urlsplit
from uuid import UUID

from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS, SIZES, from_rows
from tests.support.deadlines import database_of
from tests.web.accounts import Account, no_hurry, way_to_win
from tests.web.visitor import PHONE

TIMES = "\N{MULTIPLICATION SIGN}"
# For each tile: its type's height in pixels, and whether its digits lie within it.
LEGIBILITY = """(faces) => faces.map((face) => {
  const digits = new Range();
  digits.selectNodeContents(face);
  const fits = digits.getBoundingClientRect().width <= face.parentElement.getBoundingClientRect().width;
  return [face.textContent, parseFloat(getComputedStyle(face).fontSize), fits];
})"""

KEEP_NOTICES = """() => {
  window.noticesSeen = [];
  const keep = ({ addedNodes }) => addedNodes.forEach((notice) => noticesSeen.push(notice.textContent));
  new MutationObserver((changes) => changes.forEach(keep)).observe(notices, { childList: true });
}"""


def named(size):
    return f"{size}{TIMES}{size}"


def test_each_size_is_one_tap_away_and_has_its_own_game_replay_and_board(visitor, embedded):
    me = Account.guest(embedded.url)
    games = {size: me.play_a_little(size=size) for size in SIZES}
    ada = visitor(account=me, device=PHONE).open()
    ada.sees_boards(games[4]["board"])
    for size, game in games.items():
        ada.button(named(size)).press("Enter")
        ada.sees_boards(game["board"])
        expect(ada.stat("Best")).to_have_text(str(game["score"]))
        ada.swipe(game["legal"][0])
        expect(ada.stat("Moves")).to_have_text(str(game["moves"] + 1))
        games[size] = me.get(f"/games/{game['id']}")
        ada.sees_boards(games[size]["board"])
        assert ada.page_size() == PHONE["viewport"]

    ada.button(named(3)).tap()
    ada.sees_boards(games[3]["board"])
    ada.page.reload()
    ada.sees_boards(games[3]["board"])
    ada.button("New Game").tap()
    expect(ada.stat("Moves")).to_have_text("0")
    ada.sees_boards(me.get("/games?size=3")["results"][0]["board"])

    # So long that its replay is checked in parts.
    me.play(games[8], [games[8]["legal"][0], "undo"] * 1040)
    me.post(f"/games/{games[8]['id']}/end")
    ada.go("/leaderboards?board=score&show=me")
    expect(ada.page.locator("li.mine > b")).to_have_text(str(games[3]["score"]))
    ada.page.get_by_label(named(8)).check()
    expect(ada.page.locator("li.mine").get_by_title("Watch")).to_have_attribute("href", f"/g/{games[8]['id']}")
    ada.page.evaluate(KEEP_NOTICES)
    ada.go(f"/g/{games[8]['id']}").sees("Checked in your browser")
    ada.sees_boards(games[8]["board"])
    assert "Checking the moves: 90%" in ada.page.evaluate("noticesSeen")
    expect(ada.page.get_by_text("Checking the moves")).to_be_hidden()
    ada.go(f"/u/{me.name}")
    expect(ada.page.get_by_role("rowheader")).to_have_text([named(size) for size in SIZES])
    expect(ada.link("Replay")).to_have_count(2)
    ada.go("/help").sees(f"256 on {named(3)}, and 2048 on {named(4)} to {named(8)}")
    ada.sees("you can take back up to 200 moves in a row")
    visitor().open(f"/u/{me.name}").sees(f"Best {named(8)} game")


def test_five_digits_can_be_read_on_the_largest_board_of_a_small_phone(visitor, embedded):
    me = Account.guest(embedded.url)
    game = me.post("/games", size=8)
    rows = [[16384, 32768, 65536, 131072, 1048576, 2048, 2, 0]] * 8
    with database_of(embedded.env) as run:
        run("UPDATE games_game SET board = ? WHERE id = ?", from_rows(rows), UUID(game["id"]).hex)
    ada = visitor(account=me, device=PHONE).open(f"/?game={game['id']}")
    ada.waits_until_saved()
    ada.page.evaluate("document.fonts.ready")
    tiles = ada.page.locator(".tile span").evaluate_all(LEGIBILITY)
    assert {text for text, _, _ in tiles} == {"16384", "32768", "65536", "131K", "1M", "2048", "2"}
    assert [tile for tile in tiles if tile[1] < 12 or not tile[2]] == []


def test_the_queue_counts_each_mode_and_one_tap_joins_another(visitor, make_embedded):
    server = make_embedded()
    rival = Account.guest(server.url)
    ada = visitor(server.url, device=PHONE).open("/duel")

    def shows(label):
        def shown():
            rival.call("PUT", "/queue", mode="big")  # a ticket lapses
            ada.looks_again()
            return ada.button(label).is_visible()

        ada.waits_for(shown, label)

    shows("Big 1 waiting")
    ada.button("Blitz 0 waiting").tap()
    ada.page.reload()
    ada.link("Play online").tap()
    ada.sees(f"Blitz: {named(4)} board, first to 512, 1 minute")
    assert rival.get("/queue")["waiting"]["blitz"] == 1
    shows("Big 1 waiting")
    expect(ada.button("Blitz 0 waiting")).to_have_attribute("aria-pressed", "true")
    ada.button("Big 1 waiting").tap()
    ada.waits_for(lambda: rival.call("PUT", "/queue", mode="big")["status"] == "matched", "the match")
    no_hurry(server, rival.latest_duel())
    ada.sees(f"Big: {named(5)} board")
    ada.sees_boards(rival.latest_duel()["game"]["board"])


def test_two_browsers_play_a_mini_duel_and_its_rematch(visitor, cluster):
    ada, bob = visitor(cluster.urls[0]).open(), visitor(cluster.urls[1], device=PHONE)
    ada.button("Mini").click()
    ada.button("Play with a friend").click()
    bob.open(urlsplit(ada.page.get_by_label("Invite link").input_value()).path)
    for player in ada, bob:
        player.sees(f"Mini: {named(3)} board, first to 256, 1 minute")
    bob.button("Accept").tap()
    ada.button("Ready").click()
    first = ada.account.latest_duel()
    *way, last = way_to_win(cluster, first["game"])
    bob.button("Ready").tap()

    def both_play():
        for player in ada, bob:
            player.waits_for_the_start()
        duel = ada.account.latest_duel()
        no_hurry(cluster, duel)
        bob.swipe(duel["game"]["legal"][0])
        bob.waits_for(lambda: bob.account.latest_duel()["game"]["moves"] == 1, "the move")
        bob.sees_boards(bob.account.latest_duel()["game"]["board"])
        return duel

    both_play()
    ada.sees_boards(ada.account.play(first["game"], way)["board"])
    ada.press(last)
    ada.sees("You built 256 first.")
    bob.sees(f"{ada.account.name} built 256 first.")

    bob.button("Rematch").tap()
    ada.button("Accept rematch").click()
    second = both_play()
    assert (second["previous"], second["mode"]) == (first["id"], "mini")
    ada.press(*DIRECTIONS)
    ada.waits_until_saved()
    for player in ada, bob:
        player.account.play_until_stuck(player.account.latest_duel()["game"])
    ada.sees("Both boards are stuck")
    bob.link("Replay").tap()
    bob.sees("Checked in your browser")
    bob.sees_boards(*(player.account.latest_duel()["game"]["board"] for player in (bob, ada)))
