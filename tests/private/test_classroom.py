"""The teacher's page, followed from `pip install` to a duel between two phones. It is one of the slow tests."""

import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.docs.pages import ADDRESS, script
from tests.support.accounts import PASSWORD
from tests.web.profiles import Profiles
from tests.web.visitor import PHONE
from tools.stack import Process, free_port
from tools.stack.process import clean_environment
from tools.stack.programs import ROOT

pytestmark = pytest.mark.timeout(900)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """The page's commands, but for the addresses, which are loopback, and the password, which is not typed."""
    folder, port = tmp_path_factory.mktemp("classroom"), str(free_port())
    for name in ("duel2048", "accounts", "leaderboard", "pyproject.toml", "constraints.txt", "README.md", "LICENSE"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    commands = script("docs/own-server.md", ADDRESS)
    for written, used in {
        "~/duel2048": str(folder / "installed"),
        "192.168.1.20": "127.0.0.1",
        "0.0.0.0": "127.0.0.1",
        "8000": port,
        "createsuperuser": "createsuperuser --noinput",
    }.items():
        assert written in commands
        commands = commands.replace(written, used)
    env = clean_environment() | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD, "DUEL2048_DATA_DIR": str(folder / "data")}
    env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
    install, _, serve = commands.partition("export ")
    subprocess.run(["bash", "-c", install], cwd=folder, env=env, check=True)
    server = Server(["bash", "-c", f"export {serve}"], folder / "log", env)
    server.start()
    yield f"http://127.0.0.1:{port}"
    server.kill()


class Server(Process):
    def ready(self):
        return "is serving at" in self.output()


@pytest.fixture
def visitor(browser, url):
    with closing(Profiles(browser)) as profiles:
        yield lambda **options: profiles.new(url, **options)
    profiles.require_no_faults()


def join(pupil):
    pupil.fill(join_code="Maple tree ")
    pupil.button("Join").click()
    expect(pupil.page.locator("[name=join_code]")).to_be_hidden()


def test_from_installing_to_a_tournament(visitor, url):
    teacher = visitor().open("/arenas/new")
    teacher.page.locator("main").get_by_role("link", name="Log in").click()
    teacher.fill(username="teacher", password=PASSWORD)
    teacher.button("Log in").click()
    teacher.fill(name="Friday")
    teacher.button("Make the arena").click()
    teacher.button("Sign in a projector").click()
    path, link = teacher.path, teacher.page.get_by_label("Projector link").input_value()
    teacher.button("Done").click()

    projector = visitor().open(link.removeprefix(url))
    projector.sees("0 players")
    assert projector.page.evaluate("[location.hash, localStorage['duel2048.session']]") == ["", None]
    projector.page.reload()
    headers = {"Authorization": f"Bearer {link.partition('#')[2]}"}
    assert projector.page.request.delete(f"{url}/api/v1/arenas/{path[3:]}", headers=headers).status == 403
    assert projector.page.request.get(f"{url}/api/v1/games", headers=headers).status == 403

    short_link = f"/j/{teacher.account.get(f'/arenas/{path[3:]}')['code']}"
    pupils = [visitor(device=PHONE).open(way_in) for way_in in (path, short_link)]
    expect(pupils[0].page).to_have_title("Members only · Room 12")
    assert pupils[0].axe_findings() == []
    pupils[0].fill(join_code="birch")
    pupils[0].button("Join").click()
    pupils[0].sees("not this server's join code")
    for pupil, nickname in zip(pupils, ("Ada", "Bob"), strict=True):
        join(pupil)
        pupil.fill(nickname=nickname)
        pupil.button("Join").click()
        projector.sees(nickname)
    for pupil in pupils:
        pupil.button("Ready").click()
    pupils[0].waits_for_the_start()
    pupils[0].swipe(pupils[0].account.latest_duel()["game"]["legal"][0])
    pupils[0].waits_for(lambda: pupils[0].account.latest_duel()["game"]["seq"], "the move to be stored")

    with teacher.page.expect_download() as download:
        teacher.link("Standings as CSV").click()
    assert "Ada" in download.value.path().read_text()

    second = visitor().open(link.removeprefix(url))
    second.sees("Friday")
    projector.link("Back to the arena").click()
    projector.sees("Members only")
    teacher.go("/account").button("Revoke Projector: Friday").click()
    teacher.button("Revoke").click()
    second.sees("This projector is signed out")


def test_an_invite_leads_through_the_code_and_a_guest_registers(visitor):
    host = visitor().open("/")
    join(host)
    path = f"/i/{host.account.post('/invites')['code']}"
    friend = visitor(device=PHONE).open(path)
    join(friend)
    friend.sees(host.account.session["user"]["username"])
    assert friend.path == path
    friend.go("/register").fill(username="cyd", password=PASSWORD)
    friend.button("Register").click()
    friend.sees("Welcome, cyd")
    friend.go("/account").button("Log out").click()
    friend.go("/leaderboards").sees("Members only")
    expect(friend.page.locator("[data-kind=connection]")).to_be_hidden()
