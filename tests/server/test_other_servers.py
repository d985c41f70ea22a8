"""The ASGI application needs nothing of `serve`."""

import os
import shutil
import sys
from contextlib import ExitStack

import pytest

from tests.support.deadlines import run_out
from tests.support.live import start_live
from tests.support.scenes import invite_duel
from tools.stack import wait_for
from tools.stack.deployments import MANAGE, Server
from tools.stack.programs import ROOT

APPLICATION = "duel2048.asgi:application"
COMMANDS = {
    "uvicorn": lambda port: [sys.executable, "-m", "uvicorn", "--no-proxy-headers", "--port", port, APPLICATION],
    "daphne": lambda port: [sys.executable, "-m", "daphne", "--port", port, APPLICATION],
    "granian": lambda port: [sys.executable, "-m", "granian", "--interface", "asgi", "--port", port, APPLICATION],
    "runserver": lambda port: [*MANAGE, "runserver", port],
}


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(command, env):
            server = Server(tmp_path / "server.log", env)
            server.command = command(str(server.port))
            stack.callback(server.kill)
            server.start()
            return server

        yield start


@pytest.mark.postgres
@pytest.mark.parametrize("name", COMMANDS)
def test_a_whole_duel_plays_under(name, start, cluster, live_player):
    """One player is on `serve`, so events cross Redis both ways."""
    server = start(COMMANDS[name], cluster.env)
    ada, bob = live_player(server.url), live_player(cluster.url)
    hers, his = ada.socket(), bob.socket()
    duel = invite_duel(ada, bob)
    games = start_live(duel, ada, bob)
    assert hers.duel(status="active")["id"] == duel["id"]

    for mover, watcher, game in ((hers, his, games[0]), (his, hers, games[1])):
        assert mover.ask("input", game=game["id"], seq=1, actions=["left", "down"])["game"]["seq"] == 2
        assert watcher.until("progress")["seq"] == 2
    assert ada.send(games[0], "right")["game"]["seq"] == hers.until("game_changed")["game"]["seq"] == 3
    assert his.ask("react", duel=duel["id"], emoji="👍")["type"] == "ok"
    assert hers.until("reaction")["emoji"] == "👍"

    run_out(cluster.env, duel["id"])
    assert hers.duel(status="finished")["reason"] == his.duel(status="finished")["reason"] == "time"
    assert server.get("/readyz").json()["status"] == "ok"
    ada.post("/auth/logout")
    assert hers.close_code() == 4401
    assert "Traceback" not in server.tail(1000)


def test_runserver_starts_again_after_an_edit(start, embedded, tmp_path):
    for package in ("duel2048", "accounts", "leaderboard"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("static"))
    manage, version = shutil.copy(ROOT / "manage.py", tmp_path), tmp_path / "duel2048/version.py"
    env = embedded.env | {"DUEL2048_DATA_DIR": str(tmp_path / "data")}
    server = start(lambda port: [sys.executable, manage, "runserver", port], env)
    version.write_text('VERSION = "edited"\n')

    def serves_the_edit():
        reply = server.get("/api/v1/config")
        if not (reply and reply.is_success):  # the old process can answer 500 as it exits
            return False
        if reply.json()["server_version"] != "edited":
            os.utime(version)  # the reloader takes a file's first time that it sees for the one that is loaded
        return reply.json()["server_version"] == "edited"

    wait_for(serves_the_edit, "the new code", timeout=120)
