"""Someone at a browser: what they can do, and what they can see."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.accounts import Account
from tools.stack import wait_for

AXE = Path(__file__).parents[2] / "tools" / "web" / "node_modules" / "axe-core" / "axe.min.js"

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# What is left of the window under the browser's own bars.
SMALL_PHONES = [{"width": 320, "height": 454}, {"width": 375, "height": 553}]
ON_ITS_SIDE = [{"width": 667, "height": 375}, {"width": 740, "height": 300}]

KEYS = {"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight"}
OFFSETS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

# By where the tiles are on the screen, and not by what the client believes.
SEEN_BOARDS = """() => [...document.querySelectorAll(".board")].map((board) => {
  const frame = board.getBoundingClientRect();
  const size = Math.sqrt(board.querySelectorAll(".grid > i").length);
  const rows = Array.from({ length: size }, () => Array(size).fill(0));
  for (const tile of board.querySelectorAll(".tile")) {
    const { x, y, width } = tile.getBoundingClientRect();
    const place = (offset) => Math.floor((size * (offset + width / 2)) / frame.width);
    rows[place(y - frame.y)][place(x - frame.x)] += Number(tile.textContent);
  }
  return rows;
})"""
OUT_OF_VIEW = """(elements) => elements.filter((element) => {
  const box = element.getBoundingClientRect();
  const frames = [new DOMRect(0, 0, innerWidth, innerHeight), element.closest(".veil")?.getBoundingClientRect()];
  return frames.some((frame) => frame &&
    (box.left < frame.left || box.top < frame.top || box.right > frame.right + 1 || box.bottom > frame.bottom + 1));
}).map((element) => element.textContent)"""
# A headless page is never hidden.
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
WATCH_FOR = """(text) => {
  window.glimpsed = false;
  const look = (_, observer) => (glimpsed ||= document.body.innerText.includes(text)) && observer.disconnect();
  new MutationObserver(look).observe(document.body, { childList: true, characterData: true, subtree: true });
}"""
NEWCOMERS = ".veil button, .table > .button-row button"
# Text that is still fading in has no contrast yet.
FADES_OVER = """Promise.allSettled(
  document.getAnimations().filter((it) => it.effect.getTiming().iterations === 1).map((it) => it.finished))"""


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def open(self, path="/"):
        self.page.goto(self.url + path)
        return self

    def go(self, path):
        """To another screen, without loading the page anew."""
        self.page.evaluate("path => import('/static/web/js/router.js').then((it) => it.navigate(path))", path)
        expect(self.page.locator("main")).to_have_attribute("aria-busy", "false")
        return self

    @property
    def path(self):
        return self.page.evaluate("location.pathname + location.search")

    def looks_again(self):
        """As on a return to the tab."""
        self.page.evaluate(SET_HIDDEN, False)

    def looks_away(self):
        self.page.evaluate(SET_HIDDEN, True)

    @contextmanager
    def time_stopped(self):
        """No timer of the page runs unless the test moves its clock. Needs a profile made with `clock=True`."""
        clock = self.page.clock
        # It can only be stopped at a time to come, however slow this machine is.
        clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 15)
        try:
            yield clock
        finally:
            clock.resume()

    def new_tab(self):
        return Visitor(self.page.context.new_page(), self.url)

    @property
    def account(self):
        stored = wait_for(lambda: self.page.evaluate("localStorage['duel2048.session']"), "a session")
        return Account(self.url, json.loads(stored))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def stat(self, name):
        return self.page.locator(f".stat:has(dt:text-is('{name}')) dd")

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]").fill(value)

    def sees(self, text):
        shown = self.page.locator("main, #notices, #summons").get_by_text(text).filter(visible=True)
        expect(shown.first).to_be_visible()

    @contextmanager
    def glimpses(self, text):
        """For what goes again by itself, perhaps before a slow test has looked."""
        self.page.evaluate(WATCH_FOR, text)
        yield
        wait_for(lambda: self.page.evaluate("glimpsed"), text)

    def boards(self):
        return self.page.evaluate(SEEN_BOARDS)

    def sees_boards(self, *boards):
        wanted = [[list(row) for row in board] for board in boards]
        wait_for(lambda: self.boards() == wanted, f"the boards {wanted}", timeout=20)

    def waits_for(self, condition, what):
        """Playwright runs a test's listeners only while it is being called."""
        return wait_for(lambda: self.page.evaluate("true") and condition(), what)

    def waits_until_saved(self):
        expect(self.page.locator(".playfield[data-saved]")).to_be_visible()

    def waits_until_connected(self):
        """On a busy machine the server can be slow enough for the board to take no moves."""
        self.page.locator(".playfield:not(.cut-off)").wait_for()

    def waits_for_the_start(self):
        expect(self.page.locator("[data-phase=playing]")).to_be_visible()

    def press(self, *directions):
        for direction in directions:
            self.waits_until_connected()
            self.page.keyboard.press(KEYS[direction])

    def double_tap(self, button, changed):
        """The second tap comes once the screen has `changed`, with the page's clock 200 ms on."""
        button.hover()
        box = button.bounding_box()
        with self.time_stopped() as clock:
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            expect(changed).to_be_visible()
            clock.run_for(200)
            # On each of the buttons that have come, since a layout may put any of them under the finger.
            for other in self.page.locator(NEWCOMERS).filter(visible=True).all():
                other.click(force=True)

    def swipe(self, direction, pixels=20):
        """A finger on the glass, from the middle of the board."""
        box = self.page.locator(".board").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        right, down = OFFSETS[direction]
        screen = self.page.context.new_cdp_session(self.page)
        self.waits_until_connected()
        for kind, reach in ("touchStart", 0), ("touchMove", pixels), ("touchEnd", None):
            points = [] if reach is None else [{"x": x + right * reach, "y": y + down * reach}]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.detach()

    def page_size(self):
        width, height = self.page.locator("html").evaluate("page => [page.scrollWidth, page.scrollHeight]")
        return {"width": width, "height": height}

    def out_of_view(self, selector):
        """The text of whatever matches and does not lie whole in the window, and in the message that holds it."""
        self.page.evaluate(FADES_OVER)
        found = self.page.locator(selector).filter(visible=True)
        assert found.count()
        return found.evaluate_all(OUT_OF_VIEW)

    def axe_findings(self):
        if not AXE.exists():
            pytest.skip("needs axe-core: run `npm install --prefix tools/web`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        self.page.evaluate(FADES_OVER)
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]
