import subprocess
import sys

from tools.stack.programs import ROOT

TESTS = """
import subprocess
from playwright.sync_api import sync_playwright

def test_a_process(): subprocess.run(["touch", "started"])
def test_a_browser(): sync_playwright().start()
def test_a_true_rule(): assert 1024 + 1024 == 2048
def test_a_false_rule(): assert 2 + 4 == 8
"""


def test_make_check_skips_what_starts_a_process_and_runs_the_rest(tmp_path):
    (tmp_path / "test_some.py").write_text(TESTS)
    env = {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "tests.quick"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120)
    assert "1 failed, 1 passed, 2 skipped" in done.stdout
    assert not (tmp_path / "started").exists()
