"""Far from the server, a duel's board keeps up with the keys."""

from duel2048.engine.board import to_rows
from tests.web.accounts import Account, moves_that_work, no_hurry, start_duel
from tests.web.visitor import KEYS

COUNT_REPLIES = """
window.storedSeq = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => (window.storedSeq = JSON.parse(data).game?.seq ?? storedSeq));
  }
};"""
# Eight keys a second. For each: the tiles that are drawn just after it, and whether its reply had come by then.
PLAY = """async (keys) => {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const tiles = () => [...document.querySelectorAll(".tile:not(.leaving)")];
  const place = (tile, axis) => Number(tile.style.getPropertyValue(axis));
  const seen = [];
  for (const key of keys) {
    // A busy machine can be later than three tiles make up for.
    while (seen.length - storedSeq >= 3 || document.querySelector(".cut-off")) await pause(10);
    dispatchEvent(new KeyboardEvent("keydown", { key }));
    const [drawn, board] = [tiles(), [0, 1, 2, 3].map(() => [0, 0, 0, 0])];
    for (const tile of drawn) board[place(tile, "--row")][place(tile, "--col")] = Number(tile.textContent);
    const answered = storedSeq > seen.length;
    await pause(125);
    seen.push({ board, answered, kept: drawn.every((tile) => tiles().includes(tile)) });
  }
  return seen;
}"""
PRESS = "(keys) => keys.forEach((key) => dispatchEvent(new KeyboardEvent('keydown', { key })))"


def test_each_tile_is_drawn_before_its_reply_and_late_moves_are_taken_back(visitor, link_to, embedded):
    me, rival = Account.guest(embedded.url), Account.guest(embedded.url)
    duel, game, _ = start_duel(me, rival)
    no_hurry(embedded, me.latest_duel())
    *played, late, later = moves_that_work(embedded, game, 34)
    link = link_to(embedded.url, round_trip=0.25, jitter=0.025)
    ada = visitor(link.url, account=me, clock=True)
    ada.page.add_init_script(COUNT_REPLIES)
    ada.open(f"/d/{duel['id']}").waits_for_the_start()
    ada.waits_until_saved()

    boards = [[list(row) for row in to_rows(after.board)] for _, after in played]
    seen = ada.page.evaluate(PLAY, [KEYS[direction] for direction, _ in played])
    assert seen == [{"board": board, "answered": False, "kept": True} for board in boards]
    ada.waits_until_saved()
    stored = me.latest_duel()["game"]
    assert (stored["board"], stored["seq"]) == (boards[-1], len(played))
    ada.sees_boards(stored["board"])

    with ada.time_stopped():  # or the board might notice the stall, and take no more keys
        ada.waits_until_connected()
        link.requests.clear()
        ada.page.evaluate(PRESS, [KEYS[late[0]], KEYS[later[0]]])
        ada.sees_boards(to_rows(later[1].board))
    rival.post(f"/duels/{duel['id']}/resign")
    link.mend()
    ada.sees("Your last 2 moves reached the server too late, and were taken back.")
    ada.sees_boards(stored["board"])
    assert ada.page.locator("[data-side='0'] .side-score").inner_text() == f"{stored['score']:,}"
