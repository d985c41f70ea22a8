import re
import subprocess
import sys

import pytest

from tests.stacks import require, require_postgres
from tools.bench import audit, versions
from tools.bench.report import BenchError
from tools.bench.tracks import Track
from tools.stack.programs import ROOT


def test_the_load_test_plays_and_finds_its_moves_stored():
    require_postgres()
    command = [sys.executable, "-m", "tools.bench", "paced", "--players=4", "--seconds=2", "--limit=120"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"Acknowledged moves stored +([1-9]\d*) of \1 ", done.stdout)
    assert "Opponent sees the move" in done.stdout


def test_players_reconnect_to_an_embedded_server_and_runs_are_summed_up():
    arguments = ["reconnect", "--embedded", "--players=4", "--movers=2", "--runs=1", "--limit=120"]
    done = subprocess.run([sys.executable, "-m", "tools.bench", *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"Until the last `hello` +[\d.]+ s +at most 1 s: met in [01] of 1", done.stdout)


@pytest.mark.parametrize("revision", ["no-such-commit", "--all", "HEAD:README.md"])
def test_only_a_commit_can_be_compared_with(revision):
    require("git")
    with pytest.raises(BenchError, match="Git finds no commit"):
        versions.install(revision)


@pytest.mark.parametrize(
    ("acknowledged", "wrong_score", "lost"),
    [
        (["left", "down"], False, 0),
        (["left"], False, 0),
        (["left", "down", "up"], False, 1),
        (["left", "up"], False, 1),
        (["left", "down"], True, 2),
    ],
)
def test_the_audit_counts_moves_that_are_missing_or_changed(ada, acknowledged, wrong_score, lost):
    game = ada.post("/games")["id"]
    score = ada.post(f"/games/{game}/inputs", {"seq": 1, "actions": ["left", "down"]})["game"]["score"]
    track = Track(game, "", score=score + wrong_score, slides=acknowledged, acknowledged=[0.0] * len(acknowledged))
    assert audit.lost_moves([track]) == lost
