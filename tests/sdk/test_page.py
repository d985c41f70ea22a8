"""The page of the docs, on an origin of its own, in Chromium."""

import re
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from duel2048.engine.board import DIRECTIONS
from tests.sdk.manual import example
from tests.web.accounts import Account, new_name
from tests.web.profiles import Profiles
from tests.web.visitor import KEYS
from tools.stack import wait_for

expect.set_options(timeout=20_000)

PAGE = "<!doctype html>"


@pytest.fixture
def server(make_embedded):
    return make_embedded({"DUEL2048_DUEL_SECONDS": "600"})


@pytest.fixture
def site(server, tmp_path):
    (tmp_path / "index.html").write_text(example(PAGE, server.url))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as files:
        Thread(target=files.serve_forever).start()
        yield f"http://localhost:{files.server_port}/"
        files.shutdown()


@pytest.fixture
def profiles(browser):
    with closing(Profiles(browser)) as profiles:
        yield profiles
    profiles.require_no_faults()


def test_the_page_is_under_60_lines():
    assert len(example(PAGE, "").splitlines()) < 60


def test_it_signs_in_and_plays_a_duel_across_a_restart(server, site, profiles):
    ada, bob = Account.registered(server.url, new_name("ada")), Account.guest(server.url)
    visitor = profiles.new(server.url, account=ada)
    page, news = visitor.page, visitor.page.locator("#news")

    def answer(choice):
        visitor.button("Sign in").click()
        visitor.button(choice).press("Enter")
        page.wait_for_url(site)  # with nothing left in its query

    def press(directions):
        for direction in directions:
            page.keyboard.press(KEYS[direction])

    def stored():
        return ada.get(f"/games/{duel['game']['id']}")

    def shown():
        return [[int(cell.replace(".", "0")) for cell in row.split()] for row in page.inner_text("#board").splitlines()]

    page.goto(site)
    answer("Deny")
    expect(news).not_to_be_empty()
    assert ada.get("/me/tokens")["results"] == []
    answer("Allow")
    visitor.button("Find an opponent").click()
    assert [(app["name"], app["origin"]) for app in ada.get("/me/tokens")["results"]] == [("Tiny duel", site[:-1])]

    matched = wait_for(lambda: bob.call("PUT", "/queue").get("duel"), "a match")
    bob.post(f"/duels/{matched['id']}/ready")
    expect(news).to_contain_text("playing")
    duel = ada.latest_duel()
    press(duel["game"]["legal"][:1])
    wait_for(lambda: shown() == stored()["board"] != duel["game"]["board"], "the first move")
    unsent = [stored()["legal"][0], *DIRECTIONS]

    server.servers[0].kill()
    expect(news).to_contain_text("reconnecting")
    press(unsent)
    server.servers[0].start()
    wait_for(lambda: stored()["seq"] == 1 + len(unsent), "the moves that were made meanwhile")

    page.reload()
    theirs = bob.play_until_stuck(bob.game_once_started(duel))
    expect(news).to_contain_text(f"{bob.name} {theirs['score']}: playing")
    wait_for(lambda: press(DIRECTIONS * 4) or stored()["status"] == "finished", "a stuck board", timeout=120)

    winner = ada.latest_duel()["winner"]
    name = {ada.session["user"]["id"]: "You", bob.session["user"]["id"]: "They", None: "Nobody"}[winner]
    expect(news).to_have_text(re.compile(rf"{name} won \(stuck\)"))
    assert shown() == stored()["board"]
    actions = ada.get(f"/games/{duel['game']['id']}/replay")["actions"]
    assert actions[: 1 + len(unsent)] == [duel["game"]["legal"][0], *unsent]
