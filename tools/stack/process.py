"""A child process and its descendants, which can be stopped, killed, frozen and started again."""

import contextlib
import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil

T = TypeVar("T")

HOST = "127.0.0.1"
# Below the ephemeral range, so that no outgoing connection takes a port while its server restarts.
PORTS = range(15000, 32000)

_ports_given: set[int] = set()


class StackError(RuntimeError):
    """A part of the stack did not do what it was told."""


def free_port() -> int:
    while True:
        port = random.SystemRandom().choice(PORTS)  # not the global generator, which tests seed
        if port in _ports_given:
            continue
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind((HOST, port))
            _ports_given.add(port)
            return port


def wait_for(condition: Callable[[], T | None], what: str = "the condition", timeout: float = 60) -> T:
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout:g} s for {what}.")
        time.sleep(0.05)
    return result


def exit_on_sigterm() -> None:
    """Make SIGTERM and a closed terminal unwind `with` blocks, as Ctrl-C does."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _frame: sys.exit(128 + received))


def clean_environment() -> dict[str, str]:
    """Our environment without anything that could point a child at the user's own data."""
    names = {"DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE"}
    prefixes = ("DUEL2048_", "PG", "CELERY_", "PROMETHEUS_", "THROWAWAY_")
    return {k: v for k, v in os.environ.items() if k not in names and not k.startswith(prefixes)}


def family(pid: int) -> list[psutil.Process]:
    """A process and its descendants. Postgres's backends leave its process group, so no killpg."""
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def signal_all(processes: Iterable[psutil.Process], number: int) -> None:
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def kill_all(processes: Sequence[psutil.Process]) -> None:
    signal_all(processes, signal.SIGKILL)
    wait_for(lambda: not any(map(alive, processes)), "killed processes to go")


def alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Process:
    """Runs `command` with its output appended to `log`. Subclasses say when it is `ready`."""

    stop_signal = signal.SIGTERM

    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        env: Mapping[str, str] | None = None,
        **popen_options: Any,
    ) -> None:
        self.name = log.stem
        self.command = [str(part) for part in command]
        self.log = log
        self.env = dict(clean_environment() if env is None else env)
        self._popen_options = {"cwd": log.parent, **popen_options}
        self._child: subprocess.Popen[bytes] | None = None
        self._log_start = 0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    @property
    def pid(self) -> int:
        if self._child is None:
            raise StackError(f"{self.name} was never started.")
        return self._child.pid

    @property
    def returncode(self) -> int | None:
        return self._child.poll() if self._child else None

    def tree(self) -> list[psutil.Process]:
        return family(self.pid) if self.running else []

    def ready(self) -> bool:
        return True

    def start(self, *, wait: bool = True) -> None:
        if self.running:
            raise StackError(f"{self.name} is already running.")
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self._child = subprocess.Popen(
                self.command,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # Ctrl-C reaches the owner alone, who stops things in order
                **self._popen_options,
            )
        if wait:
            self.wait_ready()

    def wait_ready(self, timeout: float = 120) -> None:
        try:
            with contextlib.suppress(TimeoutError):
                wait_for(lambda: not self.running or self.ready(), timeout=timeout)
                if self.running:
                    return
            raise StackError(f"{self.name} did not start. Its log ends:\n{self.tail()}")
        except BaseException:
            self.kill()
            raise

    def stop(self, timeout: float = 30) -> None:
        """Ask it to end, as a service manager would, and kill what is left after `timeout`."""
        if self._child is None or not (tree := self.tree()):
            return
        try:
            signal_all(tree, signal.SIGCONT)
            self._child.send_signal(self.stop_signal)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._child.wait(timeout)
        finally:
            kill_all(tree)
            self._child.wait()

    def kill(self) -> None:
        """SIGKILL for the whole tree, with no chance to tidy up."""
        if self._child is not None and self.running:
            self.freeze()
            kill_all(self.tree())
            self._child.wait()

    def freeze(self) -> None:
        """Its sockets stay open, and nothing answers."""
        signal_all(self.tree()[:1], signal.SIGSTOP)  # the parent first, so that it forks no more
        signal_all(self.tree(), signal.SIGSTOP)

    def thaw(self) -> None:
        signal_all(self.tree(), signal.SIGCONT)

    def restart(self) -> None:
        self.stop()
        self.start()

    def output(self) -> str:
        """What it has written since it was last started."""
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def tail(self, lines: int = 40) -> str:
        text = self.log.read_text(errors="replace") if self.log.exists() else ""
        return "\n".join(text.splitlines()[-lines:])
