"""A throwaway Postgres and Redis."""

import secrets
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import psycopg

from tools.stack import programs
from tools.stack.disk import SmallDisk
from tools.stack.process import HOST, Process, StackError, clean_environment, free_port
from tools.stack.users import hand_over

# Set by `python -m tools.stack run`. Unlike DATABASE_URL, these never name a server of the user's own.
SHARED_POSTGRES = "THROWAWAY_POSTGRES_URL"
SHARED_REDIS = "THROWAWAY_REDIS_URL"


class Postgres(Process):
    """A new database server in `folder`. Without `fsync` it is quicker, and no good for measuring."""

    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self, folder: Path, *, fsync: bool = False, disk: SmallDisk | None = None) -> None:
        self.bin = programs.postgres_folder(folder)
        self.port = free_port()
        password = secrets.token_hex(16)
        self.url = f"postgres://duel2048:{password}@{HOST}:{self.port}/postgres"
        home = folder / "postgres"
        home.mkdir(mode=0o700)
        (home / "password").write_text(password)
        owner = hand_over(home)
        self._data = (disk.path if disk else home) / "data"
        initdb = [str(self.bin / "initdb"), f"--pgdata={self._data}", "--username=duel2048", "--pwfile=password"]
        initdb += ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"]
        if disk:
            initdb.append("--wal-segsize=1")  # so that the log, too, soon needs more room
        made = subprocess.run(initdb, env=clean_environment(), capture_output=True, text=True, **owner)
        if made.returncode != 0:
            raise StackError(f"initdb failed:\n{made.stderr}")
        options = {
            "listen_addresses": HOST,
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 300,
            "fsync": "on" if fsync else "off",
            "timezone": "UTC",
        }
        flags = [f"--{name}={value}" for name, value in options.items()]
        super().__init__([self.bin / "postgres", "-D", self._data, *flags], folder / "postgres.log", **owner)

    def start(self, *, wait: bool = True) -> None:
        if not self.running:
            # After a kill, the old pid may be a zombie or someone else's, and Postgres would defer to it.
            (self._data / "postmaster.pid").unlink(missing_ok=True)
        super().start(wait=wait)

    def ready(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Process):
    """Keeps nothing on disk, so a restart wipes it."""

    def __init__(self, folder: Path, *more_flags: str) -> None:
        self.port = free_port()
        self.url = f"redis://{HOST}:{self.port}/0"
        flags = ["--bind", HOST, "--port", str(self.port), "--save", "", "--appendonly", "no", *more_flags]
        super().__init__([programs.redis_server(), *flags], folder / "redis.log")

    def ready(self) -> bool:
        try:
            with socket.create_connection((HOST, self.port), timeout=2) as connection:
                connection.sendall(b"PING\r\n")
                return connection.recv(16).startswith(b"+PONG")
        except OSError:
            return False


class Services:
    """A running Postgres and Redis for the length of a `with` block. May raise MissingProgram."""

    postgres: Postgres
    redis: Redis

    def __init__(self, *, fsync: bool = False, disk: SmallDisk | None = None) -> None:
        self.fsync, self.disk = fsync, disk

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="duel2048-services-")))
            self.redis = stack.enter_context(Redis(folder))
            self.postgres = stack.enter_context(Postgres(folder, fsync=self.fsync, disk=self.disk))
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()
