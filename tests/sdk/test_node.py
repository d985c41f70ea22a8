"""The SDK as `npm pack` makes it, installed in an empty project."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from tests.description.node import node_with
from tests.sdk.manual import example
from tests.stacks import require
from tests.web.accounts import Account, new_name
from tools.stack import wait_for
from tools.stack.programs import ROOT

HERE = Path(__file__).parent
PIPED = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
FLAGS = ["--experimental-websocket", "--disable-warning=UNDICI-WS"]


def run(project, *command):
    done = subprocess.run(command, cwd=project, timeout=150, **PIPED)
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text("{}")
    npm = require("npm"), "--offline", "--silent", "--no-update-notifier", "--no-audit", f"--cache={folder / 'cache'}"
    run(folder, *npm, "install", run(folder, *npm, "pack", ROOT / "duel2048/web/static/sdk").strip())
    return folder


@pytest.fixture
def server(make_embedded):
    """Of its own, since another test's player in the queue would be matched with these."""
    return make_embedded()


@contextmanager
def running(project, name, url, *arguments):
    script = project / name
    if not script.exists() or script.read_text() != example(f"// {name}", url):  # another copy may be loading it
        script.write_text(example(f"// {name}", url))
    with subprocess.Popen([require("node"), *FLAGS, name, *arguments], cwd=project, **PIPED) as program:
        try:
            yield program
        finally:
            program.kill()


def test_its_types_reach_a_typescript_project(project):
    tools = ROOT / "tools" / "web"
    options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"]
    run(project, node_with(tools), tools / "node_modules/.bin/tsc", *options, shutil.copy(HERE / "typed.mts", project))


def test_moderation(project, embedded):
    mo = Account.registered(embedded.url, new_name("mona"))
    mo.change(embedded, is_staff=True, is_superuser=True)
    script = shutil.copy(HERE / "moderation.mjs", project)
    run(project, require("node"), *FLAGS, script, embedded.url, mo.session["token"])


def test_the_client_and_the_reader_of_results(project, server):
    cursor = Account(server.url, None).get("/results")["cursor"]
    output = run(project, require("node"), *FLAGS, shutil.copy(HERE / "client.mjs", project), server.url)
    assert "Warning" not in output

    listed = Account(server.url, None).get(f"/results?after={cursor}")["results"]
    assert len(listed) > 1
    server.servers[0].kill()
    for duel in listed:
        with running(project, "results.mjs", server.url, cursor) as program:
            if not server.servers[0].running:
                server.servers[0].start()  # the first reader has to wait for it
            cursor, printed, *_ = program.stdout.readline().split()
        assert printed == duel["id"]


def test_the_program_of_the_docs_signs_in_and_races_the_house(project, embedded):
    ada = Account.guest(embedded.url)
    with running(project, "house.mjs", embedded.url) as program:
        asked = dict(parse_qsl(urlsplit(program.stdout.readline().split()[1]).query))
        httpx.get(ada.post("/oauth/grants", **asked)["redirect"], trust_env=False).raise_for_status()
        wait_for(lambda: program.poll() is not None, "the program to end by itself", timeout=120)
        duel = ada.latest_duel()
        outcome = "Won" if duel["winner"] == ada.session["user"]["id"] else "Did not win"
        assert (program.stdout.read(), program.returncode) == (f"{outcome} ({duel['reason']})\n", 0)
    assert duel["kind"] == "house"
    assert duel["game"]["moves"] > 0


def test_the_bot_of_the_docs_plays_an_arena_to_its_podium(project, embedded):
    bots = [Account.registered(embedded.url, new_name("bot"), bot=True) for _ in range(2)]
    host = bots[0]
    arena = host.post("/arenas", name="Contest", minutes=30, bots=True, rules={"goal": 32})
    path = f"/arenas/{arena['id']}"
    with ExitStack() as stack:
        programs = [
            stack.enter_context(running(project, "arena.mjs", embedded.url, arena["url"], bot.session["token"]))
            for bot in bots
        ]
        wait_for(lambda: len(host.get(f"{path}/duels")["results"]) > 1, "a second duel")
        host.call("DELETE", path)
        outputs = [program.communicate(timeout=60)[0] for program in programs]
    rows = host.get(f"{path}/standings")["results"]
    assert outputs == ["".join(f"{row['rank']} {row['user']['username']} {row['points']}\n" for row in rows)] * 2
    assert rows[0]["points"] > 0
