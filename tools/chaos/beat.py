"""Killing the Celery beat inside a worker, which must start another by itself."""

import re

from tools.chaos.recovery import comes_true
from tools.stack import Process
from tools.stack.process import kill_all


def comes_back_from_a_kill(worker: Process) -> bool:
    if not comes_true(lambda: _beat_of(worker)):
        return False
    killed = _beat_of(worker)
    kill_all([child for child in worker.tree() if child.pid == killed])
    return comes_true(lambda: _beat_of(worker) != killed)


def _beat_of(worker: Process) -> int | None:
    pids = re.findall(r"The beat is process (\d+)", worker.output())
    return int(pids[-1]) if pids else None
