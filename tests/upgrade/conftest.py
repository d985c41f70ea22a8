import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.stacks import require
from tools.stack.process import clean_environment
from tools.stack.programs import ROOT

COMMITS = {
    "0.1.0": "6753f5d072766266467558c61e50ef307467a35e",
    "0.2.0": "590e56a205feabea31f0ffb61d61ec29791fe710",
}
PROGRAMS = Path(__file__).parent / "programs"
MAIN = "from duel2048.cli import main; raise SystemExit(main())"


class Release:
    """The packages of a released version, run in processes of their own."""

    def __init__(self, folder):
        self.folder = folder

    def python(self, *arguments, stdin=""):
        """What Python prints, with those packages in place of today's."""
        command = [sys.executable, *map(str, arguments)]
        env = clean_environment() | {"PYTHONPATH": str(self.folder)}
        done = subprocess.run(command, cwd=self.folder, env=env, input=stdin, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def run(self, program, *arguments):
        """The JSON that a file in programs/ prints."""
        return json.loads(self.python(PROGRAMS / program, *arguments))

    def command(self, *arguments, stdin=""):
        """What its `duel2048` command prints."""
        return self.python("-c", MAIN, *arguments, stdin=stdin)


@pytest.fixture(scope="session", params=COMMITS)
def released(request, tmp_path_factory):
    """Each released version, out of Git's history."""
    command = [require("git"), "archive", COMMITS[request.param], "duel2048", "accounts", "leaderboard"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode != 0:
        pytest.skip("needs the project's history: use a Git clone that is not shallow")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    release = Release(folder)
    assert release.python("-c", "import duel2048.client as c; print(c.__file__)").startswith(str(folder))
    return release


@pytest.fixture(params=["embedded", "cluster"])
def each_stack(request):
    return request.getfixturevalue(request.param)
