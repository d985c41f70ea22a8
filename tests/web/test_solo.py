import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS, from_rows, slide, to_rows
from tests.web.accounts import Account, way_to_win
from tests.web.profiles import Profiles
from tests.web.visitor import PHONE
from tools.stack.link import Link


@pytest.fixture(scope="module")
def link(embedded):
    with closing(Link(embedded.url)) as link:
        yield link


@pytest.fixture(scope="module")
def desktop(browser, link):
    """One browser profile for all these tests, since a new one costs more than a test does."""
    with closing(Profiles(browser)) as profiles:
        yield profiles.new(link.url, clock=True), profiles


@pytest.fixture
def ada(desktop, link):
    """A first-time visitor, at a solo game."""
    first, profiles = desktop
    yield start(first.new_tab())
    link.mend()
    for page in first.page.context.pages[1:]:
        page.close()
    first.open("/healthz").page.evaluate("localStorage.clear()")
    profiles.require_no_faults()


def start(visitor):
    visitor.open().waits_until_saved()
    return visitor


def stored(visitor):
    """The server's game, once it has every input and the screen agrees with it."""
    visitor.waits_until_saved()
    game = visitor.account.latest_game()
    visitor.sees_boards(game["board"])
    return game


def test_a_guest_plays_by_keys_undoes_and_starts_again(ada):
    opening = stored(ada)
    ada.press(opening["legal"][0])
    expect(ada.page.locator("#announcer")).to_contain_text(re.compile(r"Moved \w+\..* New [24] in row \d"))
    ada.button("Undo").click()
    assert stored(ada)["board"] == opening["board"]

    while stored(ada)["moves"] < 20:
        ada.press(*DIRECTIONS * 5)
    game = stored(ada)
    for name, value in ("Moves", game["moves"]), ("Score", game["score"]), ("Best", game["score"]):
        expect(ada.stat(name)).to_have_text(str(value))
    expect(ada.stat("Time")).not_to_have_text("0:00")

    ada.button("New Game").click()
    ada.page.get_by_role("dialog").get_by_role("button", name="New Game").click()
    expect(ada.stat("Moves")).to_have_text("0")
    expect(ada.stat("Best")).to_have_text(str(game["score"]))
    assert stored(ada)["id"] != game["id"]


def test_a_short_flick_slides_a_tap_does_not_and_the_page_fits_the_phone(visitor):
    ada = start(visitor(device=PHONE))
    game = stored(ada)
    ada.swipe(game["legal"][0], pixels=4)
    played = []
    for direction in DIRECTIONS:
        played += [direction] * (direction in game["legal"])
        ada.swipe(direction)
        expect(ada.stat("Moves")).to_have_text(str(len(played)))
        game = stored(ada)
    assert ada.page_size() == PHONE["viewport"]
    assert ada.page.evaluate("[scrollX, scrollY]") == [0, 0]
    expect(ada.page.locator(".board")).to_have_css("-webkit-user-select", "none")

    # The first tap after a swipe counts.
    ada.swipe(game["legal"][0], pixels=100)
    ada.button("Undo").tap()
    expect(ada.stat("Moves")).to_have_text(str(len(played) + 2))
    ada.account.post(f"/games/{game['id']}/end")
    assert ada.account.get(f"/games/{game['id']}/replay")["actions"] == [*played, game["legal"][0], "undo"]


def test_a_slide_is_drawn_before_its_reply_and_keys_behind_it_are_all_kept(ada, link):
    game = stored(ada)
    keys = [game["legal"][0], *DIRECTIONS * 10]
    with ada.time_stopped():
        ada.waits_until_saved()
        link.replies.clear()
        ada.press(keys[0])
        ada.sees_boards(to_rows(slide(from_rows(game["board"]), keys[0])[0]))
        ada.page.keyboard.type("wsad" * 10)
        link.replies.set()
    assert stored(ada)["seq"] == len(keys)
    ada.account.post(f"/games/{game['id']}/end")
    assert ada.account.get(f"/games/{game['id']}/replay")["actions"] == keys


def test_a_lost_connection_loses_and_doubles_no_move(ada, link):
    ada.press(stored(ada)["legal"][0])
    first = stored(ada)["legal"][0]
    with ada.time_stopped():
        ada.waits_until_saved()
        link.replies.clear()
        ada.press(first, "left", "down")  # these reach the server
        link.requests.clear()
        ada.press("right", "up")  # these do not
        link.cut()
    ada.sees("Reconnecting")
    link.mend()
    assert stored(ada)["seq"] == 6
    expect(ada.page.get_by_text("Reconnecting")).to_be_hidden()


def test_closing_the_tab_loses_nothing_and_a_second_tab_follows_along(ada, link):
    opening = stored(ada)
    with ada.time_stopped():
        ada.waits_until_saved()
        link.requests.clear()
        ada.press(opening["legal"][0])
    first, second = ada.new_tab(), ada.new_tab()
    ada.page.close()
    link.cut()
    link.mend()

    assert stored(start(first))["moves"] == 1
    # The U key, on a Cyrillic layout.
    start(second).page.dispatch_event("body", "keydown", {"key": "\N{CYRILLIC SMALL LETTER GHE}", "code": "KeyU"})
    first.sees_boards(opening["board"])

    first.button("New Game").click()
    expect(first.stat("Moves")).to_have_text("0")
    expect(second.stat("Moves")).to_have_text("0")
    second.press(stored(second)["legal"][0])
    expect(first.stat("Moves")).to_have_text("1")
    stored(first)


def test_a_move_that_another_device_made_first_stands(ada, link, embedded):
    device = Account(embedded.url, ada.account.session)
    game = stored(ada)
    with ada.time_stopped():
        ada.waits_until_saved()
        link.stall()
        ada.press(game["legal"][0])
    game = device.play(game, [game["legal"][1]])
    link.mend()
    assert stored(ada) == game


def test_2048_pauses_for_keep_going_and_a_stuck_board_ends_the_game(ada, embedded):
    device, game = ada.account, stored(ada)
    *way, last = way_to_win(embedded, game)
    ada.sees_boards(device.play(game, way)["board"])

    ada.press(last, "left", "up")
    ada.sees("You built 2048!")
    assert ada.axe_findings() == []
    ada.page.locator(".veil").get_by_role("button", name="New Game").click()
    ada.sees("Start a new game?")
    ada.button("Cancel").click()
    ada.button("Keep going").press("Enter")
    game = stored(ada)
    assert (game["status"], game["won"], game["seq"]) == ("active", True, len(way) + 2)

    game = device.play_until_stuck(game)
    ada.sees("Game over")
    expect(ada.page.locator(".veil")).to_be_hidden()
    expect(ada.page.locator(".sidebar li", has_text=device.name)).to_contain_text(f"{game['score']:,}")
    ada.sees("Register to keep your games")
    ada.page.keyboard.press("Enter")
    expect(ada.stat("Score")).to_have_text("0")
    ada.link("Past games").click()
    expect(ada.link("Replay")).to_have_attribute("href", f"/g/{game['id']}")


def test_a_double_tap_on_new_game_makes_one_game(ada):
    ada.press(stored(ada)["legal"][0])
    assert stored(ada)["moves"] == 1
    ada.double_tap(ada.button("New Game"), changed=ada.stat("Moves").get_by_text("0"))
    ada.press(stored(ada)["legal"][0])
    assert stored(ada)["moves"] == 1
    assert len(ada.account.get("/games")["results"]) == 2


def test_reduced_motion_stills_the_tiles(ada):
    count_animations = """(key) => {
      dispatchEvent(new KeyboardEvent("keydown", { key: "Arrow" + key }));
      return document.querySelector(".board").getAnimations({ subtree: true }).length;
    }"""
    assert ada.page.evaluate(count_animations, stored(ada)["legal"][0].title()) == 0
    ada.waits_until_saved()
    ada.page.emulate_media(reduced_motion="no-preference")
    assert ada.page.evaluate(count_animations, stored(ada)["legal"][0].title()) > 0
    ada.press(*DIRECTIONS * 2)
    stored(ada)


def test_a_revoked_token_makes_way_for_a_new_guest(ada):
    before = ada.account
    before.post("/auth/logout")
    expect(ada.link(f"Your profile, {before.name}")).to_be_hidden()
    assert ada.account.name != before.name


def test_a_question_that_is_left_open_cannot_end_another_tabs_newer_game(visitor, embedded):
    me = Account.guest(embedded.url)
    game = me.play(me.post("/games", size=4), DIRECTIONS * 8)
    ada = visitor(account=me).open()
    ada.button("New Game").click()
    ada.sees("Start a new game?")
    newer = me.play_a_little(replace=game["id"])
    ada.sees_boards(newer["board"])
    expect(ada.page.get_by_role("dialog")).to_have_count(0)
    assert me.get(f"/games/{newer['id']}")["status"] == "active"


def test_a_reload_keeps_the_size_whatever_another_tab_has_chosen(visitor, embedded):
    me = Account.guest(embedded.url)
    game = me.play_a_little(size=4)
    ada = visitor(account=me).open()
    ada.sees_boards(game["board"])
    other = ada.new_tab().open()
    other.button("5\N{MULTIPLICATION SIGN}5").click()
    expect(other.page.locator(".grid > i")).to_have_count(25)
    ada.page.reload()
    ada.waits_until_saved()
    assert ada.boards() == [game["board"]]
