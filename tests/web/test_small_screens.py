"""What is left of a small phone's window under the browser's own bars still holds a game."""

from tests.web.accounts import Account, no_hurry, start_duel
from tests.web.visitor import PHONE

SMALLEST, SMALL = {"width": 320, "height": 454}, {"width": 375, "height": 553}
COVERS_THE_BOARD = """(element) => {
  const [box, board] = [element, document.querySelector(".board")].map((it) => it.getBoundingClientRect());
  return box.left < board.right && board.left < box.right && box.top < board.bottom && board.top < box.bottom;
}"""


def test_the_board_is_large_and_no_message_hides_it_or_spills(visitor, embedded):
    me, rival = Account.guest(embedded.url), Account.guest(embedded.url)
    ada = visitor(account=me, device=PHONE | {"viewport": SMALLEST})
    ada.open(f"/?game={me.play_a_little(size=8)['id']}").waits_until_saved()
    faults = [] if ada.page.locator(".board").bounding_box()["width"] >= 240 else ["a narrow board"]
    faults += ada.out_of_view(".table .button, .choice button, .stat")

    duel, game, _ = start_duel(me, rival)
    no_hurry(embedded, me.latest_duel())
    me.play_until_stuck(game)
    ada.go(f"/d/{duel['id']}").sees("No moves left")
    for window in SMALLEST, SMALL:
        ada.page.set_viewport_size(window)
        if ada.page.get_by_role("heading", name="No moves left").evaluate(COVERS_THE_BOARD):
            faults.append(f"covered at {window}")

    rival.post(f"/duels/{duel['id']}/resign")
    rival.post(f"/duels/{duel['id']}/rematch")
    ada.sees("wants a rematch")
    for window in SMALLEST, SMALL:
        ada.page.set_viewport_size(window)
        faults += ada.out_of_view(".veil h2, .veil .button, .reactions")
        assert ada.page_size() == window
    assert faults == []
