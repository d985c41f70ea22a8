"""A moderator's day, in a real browser on a real server."""

import secrets
from itertools import cycle, islice

import httpx
import pytest
from playwright.sync_api import expect

from duel2048.engine.board import to_rows
from duel2048.engine.replay import playback
from duel2048.engine.replay_file import replay_from

PASSWORD = "slide and merge"
OVERFLOWING = """[...document.querySelectorAll("html, #content, .card, .results")]
    .filter((box) => box.scrollWidth > box.clientWidth || box.getBoundingClientRect().right > innerWidth)
    .map((box) => box.innerText.slice(0, 40))"""


class Person:
    def __init__(self, url):
        self.name, self.http = f"p_{secrets.token_hex(14)}", httpx.Client(trust_env=False, timeout=30)
        self.url = f"{url}/api/v1"
        session = self.call("POST", "/auth/register", username=self.name, password=PASSWORD)
        self.id, self.http.headers["Authorization"] = session["user"]["id"], f"Bearer {session['token']}"

    def call(self, method, path, **body):
        return self.http.request(method, self.url + path, json=body or None).json()

    def play(self, slides, size=4):
        game = self.call("POST", "/games", size=size)["id"]
        actions = list(islice(cycle(["left", "down", "right", "up"]), slides))
        self.call("POST", f"/games/{game}/inputs", seq=1, actions=actions)
        return self.call("POST", f"/games/{game}/end")

    def game_on_the_board(self, player):
        rows = self.call("GET", f"/leaderboards/score?around={player.name}&limit=1")["results"]
        return rows[0]["game"] if rows else None


def log_in(browser, url, username):
    page = browser.new_context(base_url=url).new_page()
    page.set_default_timeout(30_000)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.on("response", lambda response: response.status >= 400 and page.faults.append(response.url))
    page.goto("/admin/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    return page


def find(page, section, username):
    page.get_by_role("navigation", name="Sections").get_by_role("link", name=section).click()
    page.locator("#searchbar").fill(username)
    page.get_by_role("button", name="Search").click()
    page.wait_for_url(f"**?q={username}")


def act(page, link, reason):
    page.get_by_role("link", name=link).click()
    page.get_by_label("Reason").fill(reason)
    page.locator("form.ask button").click()
    expect(page.locator(".messagelist .success")).to_be_visible()


def drawn(page):
    return [int(text or 0) for text in page.locator("#replay .board div").all_inner_texts()]


@pytest.mark.parametrize("stack", ["cluster", "embedded"])
def test_a_moderator_follows_a_report_hides_bans_and_reverses_both(browser, request, stack):
    server = request.getfixturevalue(stack)
    cheat, witness, moderator = (Person(server.url) for _ in range(3))
    next_best, best = cheat.play(16), cheat.play(80)
    witness.call("POST", "/reports", user=cheat.id, game=best["id"], reason="No hand is that fast.")
    owner = f"owner-{secrets.token_hex(4)}"
    server.manage("createsuperuser", "--noinput", "--username", owner, env={"DJANGO_SUPERUSER_PASSWORD": PASSWORD})

    page = log_in(browser, server.url, owner)
    find(page, "Players", moderator.name)
    page.get_by_role("link", name=moderator.name).click()
    act(page, "Make a moderator", "They volunteered.")

    page = log_in(browser, server.url, moderator.name)
    expect(page.locator("#header")).to_have_css("display", "flex")  # the styles have loaded
    find(page, "Cases", cheat.name)
    page.locator("#result_list").get_by_role("link", name="Reported by a player").click()
    expect(page.locator("blockquote")).to_have_text("No hand is that fast.")

    expect(page.locator("#replay output")).to_contain_text(f"Move {best['moves']} of {best['moves']}")
    expect(page.locator("#analysis")).to_contain_text("Accuracy", timeout=60_000)
    assert drawn(page) == [tile for row in best["board"] for tile in row]
    page.get_by_role("button", name="First move").click()
    page.get_by_role("button", name="Next move").click()
    page.keyboard.press("ArrowRight")
    replay = replay_from(witness.call("GET", f"/games/{best['id']}/replay"))
    second, _ = list(playback(replay))[2]
    assert drawn(page) == [tile for row in to_rows(second.board) for tile in row]
    page.get_by_role("img", name="A plot of the time").click()
    expect(page.locator("#replay output")).not_to_contain_text("Move 2 of")

    assert witness.game_on_the_board(cheat) == best["id"]
    act(page, "Hide this game", "Played by a script.")
    assert witness.game_on_the_board(cheat) == next_best["id"]
    act(page, "Ban this player", "Cheating.")
    assert (witness.game_on_the_board(cheat), cheat.call("GET", "/me")["code"]) == (None, "banned")

    for line, game in [("Banned for good", next_best), ("Hid a game", best)]:
        find(page, "Log", cheat.name)
        page.locator("#result_list").get_by_role("link", name=line).click()
        act(page, "Reverse this act", "They showed a video.")
        assert witness.game_on_the_board(cheat) == game["id"]
    assert cheat.call("GET", "/me")["id"] == cheat.id
    assert page.faults == []


def test_a_report_counts_moves_as_the_game_does_and_fits_a_phone(browser, embedded):
    cheat, witness = Person(embedded.url), Person(embedded.url)
    game = cheat.call("POST", "/games")["id"]
    cheat.call("POST", f"/games/{game}/inputs", seq=1, actions=["left"] * 20 + ["right"] * 20 + ["undo"])
    ended = cheat.call("POST", f"/games/{game}/end")
    assert ended["moves"] < ended["seq"]
    report = witness.call("POST", "/reports", user=cheat.id, game=game, reason=f"See {embedded.url}/g/{game}")
    owner = f"owner-{secrets.token_hex(4)}"
    embedded.manage("createsuperuser", "--noinput", "--username", owner, env={"DJANGO_SUPERUSER_PASSWORD": PASSWORD})
    page = log_in(browser, embedded.url, owner)
    page.wait_for_url("**/admin/")

    page.set_viewport_size({"width": 320, "height": 640})
    for path in ("climbers/", *(f"moderation/{name}/" for name in ("case", "entry", "player", "game", "duel", "act"))):
        page.goto(f"/admin/{path}")
        assert page.evaluate(OVERFLOWING) == [], path
    for path in (f"player/{cheat.id}", f"game/{game}", f"case/{report['id']}"):
        page.goto(f"/admin/moderation/{path}/change/")
        assert page.evaluate(OVERFLOWING) == [], path

    expect(page.locator("#replay output")).to_contain_text(f"Move {ended['moves']} of {ended['moves']}: undo")
    page.get_by_role("button", name="First move").click()
    expect(page.locator("#replay output")).to_contain_text(f"Start of {ended['moves']} moves")


def test_the_replay_is_drawn_in_the_size_of_its_game(browser, embedded):
    owner, player = f"owner-{secrets.token_hex(4)}", Person(embedded.url)
    embedded.manage("createsuperuser", "--noinput", "--username", owner, env={"DJANGO_SUPERUSER_PASSWORD": PASSWORD})
    page = log_in(browser, embedded.url, owner)
    for size in (3, 8):
        game = player.play(200, size)
        page.goto(f"/admin/moderation/game/{game['id']}/change/")
        cells = page.locator("#replay .board div")
        expect(cells).to_have_count(size * size)
        assert drawn(page) == [tile for row in game["board"] for tile in row]
        assert len({cell.bounding_box()["x"] for cell in cells.all()}) == size
        expect(page.locator(".errornote")).to_have_count(0)
    assert page.faults == []
