import sys

from tools.chaos.wrecker import wait_until_working
from tools.stack import Worker

FAILING = "import time; print('check that Postgres is running.', flush=True); time.sleep(0.5)"


def test_a_worker_that_fails_to_start_is_not_taken_for_a_running_one(tmp_path):
    with Worker(tmp_path / "worker.log", {}, program=(sys.executable, "-c", FAILING)) as worker:
        wait_until_working(worker)
        assert not worker.running
