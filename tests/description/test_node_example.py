"""examples/node builds against the committed description, and plays."""

import re
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from tests.description.node import node_with
from tests.stacks import require
from tools.stack import free_port
from tools.stack.programs import ROOT

EXAMPLE = ROOT / "examples" / "node"
PIPED = {"cwd": EXAMPLE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}


@pytest.fixture(scope="module")
def command():
    node = node_with(EXAMPLE)
    built = subprocess.run([require("npm"), "run", "--no-update-notifier", "build"], timeout=150, **PIPED)
    assert built.returncode == 0, built.stdout
    return [node, "build/duel.js"]


@pytest.fixture
def start(command):
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(subprocess.Popen([*command, *arguments], **PIPED))
            stack.callback(process.kill)
            return process

        yield start


def test_two_copies_play_a_whole_duel(start, embedded):
    host = start(embedded.url)
    invitation = host.stdout.readline()
    assert invitation.startswith(f"Invite: {embedded.url}/i/")
    guest = start(embedded.url, invitation.strip().rpartition("/")[2])
    (line,) = {player.communicate(timeout=150)[0] for player in (host, guest)}
    assert (host.returncode, guest.returncode) == (0, 0), line

    # The same tiles and the same strategy can only draw.
    ending = re.fullmatch(r"Nobody won \(stuck\): \S+ (\d+), \S+ \1\. Duel (\S+)\n", line)
    assert ending, line
    duel = httpx.get(f"{embedded.url}/api/v1/duels/{ending[2]}", trust_env=False).json()
    assert [(player["score"], player["stuck"]) for player in duel["players"]] == [(int(ending[1]), True)] * 2


def test_a_refusal_is_one_line(start, embedded):
    player = start(embedded.url, "no-such-code")
    assert re.fullmatch(r".*invite.*\n", player.communicate(timeout=60)[0])
    assert player.returncode == 1


def test_a_server_that_is_down_is_one_line(start):
    player = start(f"http://127.0.0.1:{free_port()}")
    assert re.fullmatch(r"Cannot reach .*\n", player.communicate(timeout=60)[0])
    assert player.returncode == 1
