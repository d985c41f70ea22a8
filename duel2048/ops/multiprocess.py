"""Lets a command and the processes it starts add up their metrics.

prometheus_client chooses where to count when it is first imported, so this module must not import it.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


@contextmanager
def shared_metrics() -> Iterator[None]:
    owner = os.getpid()
    folder = os.environ[VARIABLE] = tempfile.mkdtemp(prefix="duel2048-metrics-")
    try:
        yield
    finally:
        if os.getpid() == owner:  # a forked child that exits unwinds through here too
            shutil.rmtree(folder, ignore_errors=True)
