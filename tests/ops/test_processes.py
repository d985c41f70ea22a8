"""What `worker` brings back, and what `worker` and `serve` leave behind."""

import os
import signal
import subprocess
import sys

import psycopg
import pytest

from tools.stack import wait_for
from tools.stack.process import alive, kill_all, signal_all


def sweeps_again(cluster):
    """Three times, since sweeps may have been in the queue."""
    with psycopg.connect(cluster.database_url, autocommit=True) as db:
        for _ in range(3):
            db.execute("DELETE FROM common_heartbeat WHERE name = 'sweep'")
            wait_for(lambda: db.execute("SELECT FROM common_heartbeat WHERE name = 'sweep'").rowcount, "a sweep")


@pytest.mark.postgres
def test_the_beat_comes_back_and_never_outlives_its_worker(make_cluster):
    cluster = make_cluster(servers=0)
    (worker,) = cluster.workers
    for _ in range(2):
        sweeps_again(cluster)
        kill_all(worker.tree()[1:])
    sweeps_again(cluster)
    assert worker.output().count("The beat stopped") == 2

    parent, *children = worker.tree()
    try:
        parent.kill()
        wait_for(lambda: not any(map(alive, children)), "the worker's children to go")
    finally:
        signal_all(children, signal.SIGKILL)


def test_no_metrics_folder_is_left_for_good(make_embedded):
    embedded = make_embedded()
    (server,) = embedded.servers

    def folders():
        return set(embedded.folder.glob("duel2048-metrics-*"))

    in_use = folders()
    assert "a server is using" in embedded.manage("serve", check=False).stderr
    assert folders() == in_use

    server.kill()
    server.start()
    assert len(folders()) == 1
    assert folders() != in_use

    os.kill(server.pid, signal.SIGHUP)
    wait_for(lambda: not server.running)
    assert not folders()

    server.start(wait=False)
    wait_for(lambda: any(any(folder.iterdir()) for folder in folders()))
    server.stop()  # while it is still starting
    assert not folders()


SIGTERM_IN_A_FINALIZER = """
import signal, time, weakref
from duel2048.ops.multiprocess import shared_metrics
with shared_metrics():
    weakref.finalize(set(), signal.raise_signal, signal.SIGTERM)
    time.sleep(30)
    print("still running")
"""


def test_a_sigterm_that_lands_in_a_finalizer_still_stops_a_starting_command():
    done = subprocess.run([sys.executable, "-c", SIGTERM_IN_A_FINALIZER], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
