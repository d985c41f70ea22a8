"""The installed package, run from an empty folder with no development tools.

It installs from the package index, so `make test-slow` runs it and `make test` does not.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement

from duel2048.client import Client
from duel2048.version import VERSION
from tests.ops.history import PASSWORD
from tests.ops.traffic import duels_under_way
from tests.stacks import SETTINGS, launch, require
from tools.stack import Cluster, Embedded, wait_for
from tools.stack.programs import ROOT

pytestmark = pytest.mark.timeout(900)

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", " ")


def instructions(verb, text=DOCKERFILE):
    return re.findall(rf"^{verb} (.*)", text, re.MULTILINE)


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """A venv with the wheel in it, made by the COPY and RUN lines of the image's build stage."""
    source, venv = tmp_path_factory.mktemp("src"), tmp_path_factory.mktemp("venv")
    stage = DOCKERFILE.split("\nFROM ")[1]
    for line in instructions("COPY", stage):
        *names, target = line.split()
        for name in names:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / target)
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    for line in instructions("RUN", stage):
        run("sh", "-c", line.replace("/opt/duel2048", str(venv)), cwd=source, env=os.environ | {"PATH": path})
    shutil.rmtree(source)
    return venv


def install_latest_commit(venv, constraints):
    require("git")
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--constraint", constraints, f"git+{ROOT.as_uri()}")
    return venv


@pytest.fixture(scope="module")
def git(tmp_path_factory):
    return install_latest_commit(tmp_path_factory.mktemp("venv"), ROOT / "constraints.txt")


@pytest.fixture(scope="module")
def oldest(tmp_path_factory):
    """A venv with the oldest version of each dependency that pyproject.toml allows."""
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    pins = [f"{need.name}=={bound.version}\n" for need in needs for bound in need.specifier if bound.operator == ">="]
    constraints = tmp_path_factory.mktemp("oldest") / "constraints.txt"
    constraints.write_text("".join(pins))
    return install_latest_commit(tmp_path_factory.mktemp("venv"), constraints)


@pytest.fixture(
    scope="module",
    params=[("wheel", Embedded), ("wheel", Cluster), ("git", Embedded), ("oldest", Cluster)],
    ids=["wheel-embedded", "wheel-cluster", "git-embedded", "oldest-cluster"],
)
def installed(request):
    source, kind = request.param
    program = [str(request.getfixturevalue(source) / "bin/duel2048")]
    settings = SETTINGS | {"PYTHONPATH": "", "DUEL2048_DUEL_SECONDS": "3"}
    with ExitStack() as stack:
        yield launch(stack, kind(env=settings, program=program))


def fetch_with_assets(http, path):
    page = http.get(path, follow_redirects=True).raise_for_status()
    assets = re.findall(r'"(/static/[^"]+)"', page.text)
    assert assets
    for asset in assets:
        http.get(asset).raise_for_status()
    return page


def test_it_knows_its_version(installed):
    assert installed.manage("--version").stdout == f"duel2048 {VERSION}\n"


async def test_a_duel_ends_by_the_clock_and_its_replay_verifies(installed):
    async with duels_under_way(installed.url, 1) as (first, _):
        assert (await first.live.result()).reason == "time"
    replay = await asyncio.to_thread(httpx.get, f"{installed.url}/api/v1/games/{first.live.game.id}/replay")
    (installed.folder / "replay.json").write_bytes(replay.content)
    installed.manage("verify", "replay.json")


async def test_the_house_plays_by_the_shipped_weights_and_a_game_is_analysed(installed):
    async with Client(installed.url) as client:
        await client.guest()
        duel = await client.play_house("master")
        async with client.join(duel.id) as live:
            await live.ready()
            await live.result()
            game = live.opponent.game
        analysis = await client.analysis(game)
    assert (analysis.model, analysis.moves > 0) == ("ntuple-4x4-1", True)
    replay = await asyncio.to_thread(httpx.get, f"{installed.url}/api/v1/games/{game}/replay")
    (installed.folder / "house.json").write_bytes(replay.content)
    assert json.loads(installed.manage("analyse", "house.json", "--json").stdout)["accuracy"] == analysis.accuracy


def test_the_web_client_and_the_api_descriptions(installed):
    with httpx.Client(base_url=installed.url) as http:
        fetch_with_assets(http, "/")
        assert http.get("/api/v1/openapi.json").json()["paths"]
        assert http.get("/api/v1/asyncapi.json").json()["channels"]


def test_the_javascript_sdk_is_whole(installed):
    static = ROOT / "duel2048/web/static"
    with httpx.Client(base_url=installed.url) as http:
        for file in filter(Path.is_file, (static / "sdk").rglob("*")):
            assert http.get(f"/static/{file.relative_to(static)}").content == file.read_bytes()


def test_the_admin(installed):
    options = ("--no-input", "--username", "mod")
    installed.manage("createsuperuser", *options, env={"DJANGO_SUPERUSER_PASSWORD": PASSWORD})
    with httpx.Client(base_url=installed.url) as http:
        fetch_with_assets(http, "/admin/login/")
        form = {"username": "mod", "password": PASSWORD, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
        assert http.post("/admin/login/?next=/admin/", data=form).status_code == 302
        assert "Log out" in fetch_with_assets(http, "/admin/").text


def test_every_file_of_the_packages_is_in_the_wheel(wheel):
    require("git")
    (site,) = wheel.glob("lib/*/site-packages")
    tracked = run("git", "ls-files", "accounts", "duel2048", "leaderboard", cwd=ROOT).splitlines()
    assert [name for name in tracked if not (site / name).exists()] == []


def test_the_images_own_command_and_health_check(wheel, make_embedded):
    program = [str(wheel / "bin" / json.loads(instructions("ENTRYPOINT")[0])[0])]
    deployment = make_embedded(program=program)
    server = deployment.servers[0]
    local = {"0.0.0.0": "127.0.0.1", "8000": str(server.port)}
    assert server.command == [
        *program,
        *(local.get(word, word) for word in json.loads(instructions("CMD")[0])),
    ]

    check = instructions("HEALTHCHECK")[0].partition("CMD")[2].replace(":8000", f":{server.port}")
    command, *arguments = json.loads(check)

    def passes():
        return subprocess.run([wheel / "bin" / command, *arguments], capture_output=True).returncode == 0

    wait_for(passes)
    server.stop()
    assert not passes()
