"""Someone at a browser: what they can do, and what they can see."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.accounts import Account
from tools.stack import wait_for

AXE = Path(__file__).parents[2] / "tools" / "web" / "node_modules" / "axe-core" / "axe.min.js"

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

KEYS = {"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight"}
OFFSETS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

# By where the tiles are on the screen, and not by what the client believes.
SEEN_BOARDS = """() => [...document.querySelectorAll(".board")].map((board) => {
  const frame = board.getBoundingClientRect();
  const rows = [0, 1, 2, 3].map(() => [0, 0, 0, 0]);
  for (const tile of board.querySelectorAll(".tile")) {
    const { x, y, width } = tile.getBoundingClientRect();
    const place = (offset) => Math.floor((4 * (offset + width / 2)) / frame.width);
    rows[place(y - frame.y)][place(x - frame.x)] += Number(tile.textContent);
  }
  return rows;
})"""
# Text that is still fading in has no contrast yet.
FADES_OVER = """Promise.allSettled(
  document.getAnimations().filter((it) => it.effect.getTiming().iterations === 1).map((it) => it.finished))"""


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def open(self, path="/"):
        self.page.goto(self.url + path)
        return self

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
        shown = self.page.locator("main, #notices").get_by_text(text).filter(visible=True)
        expect(shown.first).to_be_visible()

    def sees_boards(self, *boards):
        wanted = [[list(row) for row in board] for board in boards]
        wait_for(lambda: self.page.evaluate(SEEN_BOARDS) == wanted, f"the boards {wanted}", timeout=20)

    def waits_until_saved(self):
        expect(self.page.locator(".arena[data-saved]")).to_be_visible()

    def waits_for_the_start(self):
        expect(self.page.locator("[data-phase=playing]")).to_be_visible()

    def press(self, *directions):
        for direction in directions:
            self.page.keyboard.press(KEYS[direction])

    def swipe(self, direction, pixels=20):
        """A finger on the glass, from the middle of the board."""
        box = self.page.locator(".board").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        right, down = OFFSETS[direction]
        screen = self.page.context.new_cdp_session(self.page)
        for kind, reach in ("touchStart", 0), ("touchMove", pixels), ("touchEnd", None):
            points = [] if reach is None else [{"x": x + right * reach, "y": y + down * reach}]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.detach()

    def page_size(self):
        width, height = self.page.locator("html").evaluate("page => [page.scrollWidth, page.scrollHeight]")
        return {"width": width, "height": height}

    def axe_findings(self):
        if not AXE.exists():
            pytest.skip("needs axe-core: run `npm install --prefix tools/web`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        self.page.evaluate(FADES_OVER)
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        return [(rule["id"], node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]
