"""What is left of a small phone's window under the browser's own bars still holds a game."""

import pytest
from playwright.sync_api import expect

from tests.web.accounts import Account, no_hurry, start_duel
from tests.web.visitor import PHONE, SMALL_PHONES

COVERS_THE_BOARD = """(element) => {
  const [box, board] = [element, document.querySelector(".board")].map((it) => it.getBoundingClientRect());
  return box.left < board.right && board.left < box.right && box.top < board.bottom && board.top < box.bottom;
}"""


@pytest.fixture
def me(embedded):
    return Account.guest(embedded.url)


@pytest.fixture
def ada(visitor, me):
    return visitor(account=me, device=PHONE | {"viewport": SMALL_PHONES[0]})


@pytest.fixture
def stuck_in_a_duel(embedded, me, ada):
    rival = Account.guest(embedded.url)
    duel, game, theirs = start_duel(me, rival)
    no_hurry(embedded, me.latest_duel())
    me.play_until_stuck(game)
    ada.open(f"/d/{duel['id']}").sees("No moves left")
    return rival, theirs


def test_the_largest_board_takes_most_of_the_width(me, ada):
    ada.open(f"/?game={me.play_a_little(size=8)['id']}").waits_until_saved()
    assert ada.page.locator(".board").bounding_box()["width"] >= 240
    assert ada.out_of_view(".table .button, .choice button, .stat") == []


@pytest.mark.usefixtures("stuck_in_a_duel")
def test_no_moves_left_does_not_lie_over_the_numbers(ada):
    for window in SMALL_PHONES:
        ada.page.set_viewport_size(window)
        assert not ada.page.get_by_role("heading", name="No moves left").evaluate(COVERS_THE_BOARD), window


def test_a_result_says_why_and_its_buttons_do_not_spill_over_the_emoji(ada, stuck_in_a_duel):
    def fits(text):
        for window in reversed(SMALL_PHONES):
            ada.page.set_viewport_size(window)
            assert ada.out_of_view(".veil :is(h2, p, .button), .reactions") == [], window
            ada.sees(text)
            assert ada.page_size() == window

    rival, game = stuck_in_a_duel
    rival.play_until_stuck(game)
    rival.post(f"/duels/{game['duel']}/rematch")
    ada.sees("wants a rematch")
    fits("wants a rematch")
    rival.call("DELETE", f"/duels/{game['duel']}/rematch")
    expect(ada.button("Rematch")).to_be_visible()
    expect(ada.page.locator(".why")).to_contain_text("accuracy")
    fits("accuracy")
