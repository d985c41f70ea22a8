"""Lets a command and the processes it starts add up their metrics.

prometheus_client chooses where to count when it is first imported, so this module must not import it.
"""

import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
PREFIX = "duel2048-metrics-"


@contextmanager
def shared_metrics() -> Iterator[None]:
    # A command sets its own handler later. Until then, SIGTERM must unwind through here.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    sys.unraisablehook = _repeat_a_lost_exit
    owner = os.getpid()
    folder = os.environ[VARIABLE] = tempfile.mkdtemp(prefix=PREFIX)
    try:
        with ExitStack() as held:
            if sys.platform != "win32":
                if signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # not under nohup
                    signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
                _remove_the_abandoned()
                # Locked before it gets its name, so that no other command takes it for abandoned.
                fcntl.flock(held.enter_context(Path(folder, "new").open("w")), fcntl.LOCK_EX)
                Path(folder, "new").rename(Path(folder, "lock"))
            yield
    finally:
        if os.getpid() == owner:  # a forked child that exits unwinds through here too
            shutil.rmtree(folder, ignore_errors=True)


def _repeat_a_lost_exit(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops what is raised in a finalizer, and a signal's handler can run in one."""
    if lost.exc_type is SystemExit:
        threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGTERM)).start()
    else:
        sys.__unraisablehook__(lost)


def _remove_the_abandoned() -> None:
    """A killed command leaves its folder, but not its lock."""
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError):
            if folder.lstat().st_uid == os.getuid():
                with (folder / "lock").open() as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(folder)
