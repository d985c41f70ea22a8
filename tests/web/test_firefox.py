"""The main paths in Firefox. Playwright cannot drive a stock one, so Selenium does."""

import json

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from duel2048.engine.board import DIRECTIONS
from tests.stacks import require
from tests.web.accounts import PASSWORD, Account, new_name, no_hurry
from tests.web.visitor import SEEN_BOARDS
from tools.stack import MissingProgram
from tools.stack.programs import geckodriver

ARROWS = {"up": Keys.UP, "down": Keys.DOWN, "left": Keys.LEFT, "right": Keys.RIGHT}
# One process for pages, and no animation to draw without a GPU.
FRUGAL = {
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class FirefoxVisitor:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, 30, poll_frequency=0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition(), what)

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def click(self, label):
        control = f"//*[self::a or self::button][normalize-space()='{label}']"
        self.until(lambda: self.driver.find_element(By.XPATH, control).click() or True, label)

    def sees(self, text):
        self.until(lambda: text in self.driver.find_element(By.TAG_NAME, "body").text, text)

    def sees_boards(self, *boards):
        self.until(lambda: self.driver.execute_script(f"return ({SEEN_BOARDS})()") == list(boards), str(boards))

    def play(self, read_game):
        """By the keys, until it has scored. Gives the server's game, which the screen must agree with."""
        while not (game := read_game())["score"]:
            self.find(".playfield[data-saved]")
            ActionChains(self.driver).send_keys(*(ARROWS[direction] for direction in DIRECTIONS)).perform()
            self.find(".playfield[data-saved]")
        self.sees_boards(game["board"])
        return game

    @property
    def account(self):
        stored = self.until(lambda: self.driver.execute_script("return localStorage['duel2048.session']"), "a session")
        return Account(self.url, json.loads(stored))


@pytest.fixture
def ada(embedded):
    options = FirefoxOptions()
    options.binary_location = require("firefox-esr")
    options.add_argument("--headless")
    options.preferences.update(FRUGAL)
    try:
        service = FirefoxService(str(geckodriver()))
    except MissingProgram as error:
        pytest.skip(str(error))
    with Firefox(options, service) as driver:
        yield FirefoxVisitor(driver, embedded.url)


def test_solo_the_daily_game_registering_a_duel_its_replay_and_a_rematch(ada, embedded):
    ada.driver.get(embedded.url)
    ada.find(".playfield[data-saved]")
    game = ada.play(ada.account.latest_game)
    ada.click("Undo")
    ada.until(lambda: ada.account.latest_game()["moves"] > game["moves"], "the undo")
    ada.driver.refresh()
    ada.sees_boards(ada.account.latest_game()["board"])

    ada.click("Daily")
    ada.sees("One try, no undo")
    ada.play(lambda: ada.account.post("/games", daily=True))
    ada.click("Solo")
    ada.sees("New Game")

    name = new_name("ada")
    ada.click("Log in")
    ada.click("Register")
    ada.sees("Keep your games")
    ada.find("[name=username]").send_keys(name)
    ada.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
    ada.sees("New Game")

    rival = Account.guest(embedded.url)
    rival.post("/invites", to=name)
    ada.click("See it")
    ada.click("Accept")
    (first,) = ada.until(lambda: rival.get("/duels")["results"], "the duel")
    no_hurry(embedded, first)
    ada.click("Ready")
    first = rival.post(f"/duels/{first['id']}/ready")
    ada.find("[data-phase=playing]")
    game = ada.play(lambda: ada.account.latest_duel()["game"])
    rival.post(f"/duels/{first['id']}/resign")
    ada.sees("You win!")
    ada.click("Replay")
    ada.sees("Checked in your browser")
    ada.sees_boards(game["board"], first["game"]["board"])

    rival.post(f"/duels/{first['id']}/rematch")
    ada.click("Accept")
    rival.post(f"/duels/{rival.waits_for_the_rematch(first)}/ready")
    ada.find("[data-phase=playing]")
    assert ada.play(lambda: ada.account.latest_duel()["game"])["duel"] != first["id"]
