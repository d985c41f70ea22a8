"""The versions of duel2048 that a scenario can run on: the working tree, and earlier commits installed beside it.

Today's `tools/` drive both, so the load is the same, and fixtures are made by each version's own models.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tools.bench.report import BenchError, Row
from tools.stack.programs import LOCAL, ROOT

TOOLS_NEED = ("httpx", "psutil", "rich")


class Version(NamedTuple):
    name: str
    folder: Path
    python: Path

    def bench(self, *arguments: str) -> int:
        """The exit status. It is a process of its own, since Django binds a process to one database."""
        command = [str(self.python), "-m", "tools.bench", *arguments]
        with subprocess.Popen(command, cwd=self.folder, process_group=0) as child:
            try:
                return child.wait()
            finally:
                child.terminate()  # not a kill, so that it takes its stack down
                child.wait()

    def measure(self, scenario: str, *arguments: str) -> tuple[list[Row], bool]:
        """A run's rows, and whether it had a fault."""
        print(f"\n=== {self.name}", flush=True)
        with tempfile.NamedTemporaryFile() as saved:
            status = self.bench(scenario, *arguments, "--save", saved.name)
            if rows := [Row(*row) for row in json.loads(saved.read() or "[]")]:
                return rows, status != 0
        hint = "" if self == WORKING_TREE else " That commit may lack what the scenario uses."
        raise BenchError(f"`{scenario}` could not run on {self.name}, as told above.{hint}")


WORKING_TREE = Version("the working tree", ROOT, Path(sys.executable))


def install(revision: str) -> Version:
    """In a venv of its own, with its own pins. It is kept under .local/ for the next time."""
    find = ("git", "rev-parse", "--verify", "--quiet", "--short", "--end-of-options", f"{revision}^{{commit}}")
    commit = _output(*find, failure=f"Git finds no commit {revision!r} in this clone.").strip()
    folder = LOCAL / "commits" / commit
    python, installed = folder / ".venv/bin/python", folder / ".venv/.installed"
    if not installed.exists():
        print(f"Installing {commit} into {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        failure = f"could not install {commit}."
        _output(sys.executable, "-m", "venv", folder / ".venv", failure=failure)
        _output("git", "archive", "--output", folder / "source.tar", commit, failure=failure)
        _output("tar", "-xf", folder / "source.tar", "-C", folder, failure=failure)
        pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        _output(*pip, "--constraint", folder / "constraints.txt", "--editable", folder, *TOOLS_NEED, failure=failure)
        (folder / ".local").symlink_to(LOCAL)  # for a Postgres or Redis that was fetched
        installed.touch()
    shutil.rmtree(folder / "tools", ignore_errors=True)
    for tool in ("bench", "stack"):
        shutil.copytree(ROOT / "tools" / tool, folder / "tools" / tool)
    return Version(commit, folder, python)


def _output(*command: str | Path, failure: str) -> str:
    try:
        return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
    except FileNotFoundError:
        raise BenchError(f"--before needs {command[0]} on PATH.") from None
    except subprocess.CalledProcessError:
        raise BenchError(failure) from None
