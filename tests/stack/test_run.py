"""`python -m tools.stack run`, which `make test` relies on."""

import os
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tools.stack import MissingProgram, programs
from tools.stack.__main__ import run
from tools.stack.process import alive, family
from tools.stack.programs import ROOT

USERS_OWN = "postgres:///precious?host=/nonexistent"


@pytest.mark.postgres
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_brings_its_own_database_and_cleans_up_when_interrupted(number):
    command = [sys.executable, "-m", "tools.stack", "run", "--", "sh", "-c", "echo $DATABASE_URL; sleep 60"]
    env = os.environ | {"DATABASE_URL": USERS_OWN}
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, process_group=0) as runner:
        url = runner.stdout.readline().decode()
        tree = family(runner.pid)
        data = next(process.cwd() for process in tree if process.name() == "postgres")
        os.killpg(runner.pid, number)
    assert urlsplit(url).hostname == "127.0.0.1"
    assert runner.returncode == 128 + number
    assert not any(map(alive, tree))
    assert not os.path.exists(data)


@pytest.fixture
def bare_machine(monkeypatch, tmp_path):
    monkeypatch.setattr(programs, "find_program", lambda *names: None)
    monkeypatch.setattr(programs, "LOCAL", tmp_path)


def test_without_the_programs_it_runs_on_sqlite_and_says_so(bare_machine, monkeypatch, capsys):
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setenv("DATABASE_URL", USERS_OWN)
    assert run(["sh", "-c", 'test -z "$DATABASE_URL$THROWAWAY_POSTGRES_URL" && exit 7'], fsync=False) == 7
    notice = capsys.readouterr().err
    assert "RUNNING ON SQLITE" in notice
    assert "apt-get install" in notice


def test_ci_never_falls_back_to_sqlite(bare_machine, monkeypatch):
    monkeypatch.setenv("CI", "true")
    with pytest.raises(MissingProgram):
        run(["true"], fsync=False)


@pytest.mark.parametrize(("ci", "status", "says"), [("true", 1, "CI allows no skip"), ("", 0, "NOT CHECKED")])
def test_a_skip_is_loud_and_in_ci_a_failure(tmp_path, ci, status, says):
    (tmp_path / "test_it.py").write_text("from tests.stacks import require\ndef test(): require('no-such-program')")
    env = os.environ | {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "tests.stacks"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == status
    assert says in done.stdout
    assert "needs no-such-program" in done.stdout
