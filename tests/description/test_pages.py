"""The reference pages and the console, in a real browser."""

import json
import os
import subprocess

import pytest
from playwright.sync_api import expect

from duel2048.description.routes import routes
from tests.stacks import require
from tests.support.contract import check_reply, document

DEAD_LINKS = """[...document.querySelectorAll("a[href^='#']")]
    .map(link => link.hash.slice(1)).filter(id => !document.getElementById(id))"""


@pytest.fixture
def visit(browser, embedded):
    """Opens a page, which must load all that it needs from the server, and with no error."""
    page, faults = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.set_default_timeout(60_000)

    def only_from_the_server(route):
        if route.request.url.startswith(f"{embedded.url}/"):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    page.route("**/*", only_from_the_server)
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: faults.append(error))

    def visit(path):
        page.goto(f"{embedded.url}/api/v1/{path}")
        return page

    yield visit
    page.close()
    assert faults == []


def assert_readable(page):
    assert page.evaluate(DEAD_LINKS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_rest_page_shows_every_route(visit):
    page = visit("docs")
    assert set(page.locator(".route").all_inner_texts()) == {f"{each.method.upper()} {each.path}" for each in routes()}
    assert "seq_conflict" in page.locator("#send_inputs").inner_text()
    assert_readable(page)


def test_the_first_command_on_the_rest_page_runs_as_shown(visit):
    command = visit("docs").locator("#create_guest pre").first.inner_text()
    require("curl")
    done = subprocess.run(command, shell=True, env=os.environ | {"no_proxy": "*"}, capture_output=True, timeout=60)
    check_reply("POST", "/api/v1/auth/guest", 201, "application/json", done.stdout)


def test_the_socket_page_shows_every_frame_and_close_code(visit):
    page, described = visit("docs/socket"), document("asyncapi.json")
    shown = [json.loads(text)["type"] for text in page.locator("pre").all_inner_texts()]
    assert sorted(shown) == sorted(described["components"]["messages"])
    assert page.locator("#close-codes + div li > code:first-child").all_inner_texts() == list(
        described["channels"]["socket"]["x-close-codes"]
    )
    assert_readable(page)


def test_the_console_signs_in_and_starts_a_game(visit):
    page = visit("docs/console")
    for operation in ("create_guest", "start_game"):
        block = page.locator(f".opblock[id$='-{operation}']")
        block.locator(".opblock-summary-control").click()
        block.get_by_role("button", name="Execute").click()
        expect(block.locator(".live-responses-table .response .response-col_status")).to_have_text(
            "201", timeout=60_000
        )
