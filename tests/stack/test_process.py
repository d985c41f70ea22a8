import sys

import psutil
import pytest

from tools.stack import Process, StackError, wait_for
from tools.stack.process import alive

# A parent whose child leaves its process group, as Postgres's backends do.
FAMILY = """
import subprocess, time
subprocess.Popen(["sleep", "60"], start_new_session=True)
print("up", flush=True)
time.sleep(60)
"""


@pytest.fixture
def family(tmp_path):
    with Process([sys.executable, "-c", FAMILY], tmp_path / "family.log") as process:
        wait_for(lambda: "up" in process.output())
        yield process


@pytest.mark.parametrize("end", [Process.stop, Process.kill])
def test_ending_takes_the_whole_tree_even_when_frozen(family, end):
    tree = family.tree()
    family.freeze()
    end(family)
    assert len(tree) == 2
    assert not any(map(alive, tree))


def test_freezing_and_thawing_reach_the_whole_tree(family):
    family.freeze()
    wait_for(lambda: {process.status() for process in family.tree()} == {psutil.STATUS_STOPPED})
    family.thaw()
    assert psutil.STATUS_STOPPED not in {process.status() for process in family.tree()}


def test_a_failed_start_shows_the_log(tmp_path):
    process = Process([sys.executable, "-c", "raise SystemExit('no such setting')"], tmp_path / "bad.log")
    process.ready = lambda: False
    with pytest.raises(StackError, match="no such setting"):
        process.start()
