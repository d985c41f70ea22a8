"""duel2048 itself, running from this checkout: as a cluster or embedded."""

import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import httpx

from tools.stack.databases import fresh_database
from tools.stack.process import HOST, Process, StackError, clean_environment, free_port, wait_for
from tools.stack.programs import ROOT
from tools.stack.services import SHARED_POSTGRES, SHARED_REDIS, Postgres, Redis, Services

MANAGE = (sys.executable, str(ROOT / "manage.py"))


class Server(Process):
    def __init__(
        self,
        log: Path,
        env: Mapping[str, str],
        *,
        args: Sequence[str] = (),
        port: int | None = None,
        program: Sequence[str] = MANAGE,
    ) -> None:
        self.port = port or free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.ws_url = f"ws://{HOST}:{self.port}/ws/v1"
        super().__init__([*program, "serve", "--host", HOST, "--port", str(self.port), *args], log, env)

    def get(self, path: str) -> httpx.Response | None:
        try:
            # No TLS here, and loading the certificates would cost more than the request.
            return httpx.get(self.url + path, timeout=5, trust_env=False, verify=False)
        except httpx.TransportError:
            return None

    def ready(self) -> bool:
        reply = self.get("/healthz")
        return reply is not None and reply.is_success


class Worker(Process):
    def __init__(
        self, log: Path, env: Mapping[str, str], *, args: Sequence[str] = (), program: Sequence[str] = MANAGE
    ) -> None:
        super().__init__([*program, "worker", *args], log, env)


class Deployment:
    """What a cluster and an embedded server have in common. It runs for the length of a `with` block."""

    folder: Path  # scratch space, with the logs; removed afterwards
    env: dict[str, str]  # the whole environment of its processes

    def __init__(
        self,
        env: Mapping[str, str] | None,
        serve_args: Sequence[str],
        port: int | None,
        program: Sequence[str],
    ) -> None:
        self.servers: list[Server] = []
        self.workers: list[Worker] = []
        self._settings = dict(env or {})
        self._serve_args = serve_args
        self._port = port
        self._program = program

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="duel2048-")))
            self.env = clean_environment() | {
                "DUEL2048_DATA_DIR": str(self.folder / "data"),
                "PYTHONUNBUFFERED": "1",
                "TMPDIR": str(self.folder),  # so that what a killed process leaves behind goes too
            }
            self._prepare(stack)
            for process in self.processes:
                stack.callback(process.kill)  # the data is about to go, so there is nothing to drain
                process.start(wait=False)
            self._wait_ready()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def _prepare(self, stack: ExitStack) -> None:
        """Complete `env`, and fill `servers` and `workers` with processes yet to be started."""
        raise NotImplementedError

    def _wait_ready(self) -> None:
        for process in self.processes:
            process.wait_ready()

    def _new_server(self) -> Server:
        log = self.folder / f"server-{len(self.servers)}.log"
        port = None if self.servers else self._port
        return Server(log, self.env, args=self._serve_args, port=port, program=self._program)

    @property
    def processes(self) -> list[Process]:
        return [*self.servers, *self.workers]

    @property
    def urls(self) -> list[str]:
        return [server.url for server in self.servers]

    @property
    def url(self) -> str:
        return self.servers[0].url

    def manage(
        self,
        *args: str | Path,
        env: Mapping[str, str] | None = None,
        stdin: str = "",
        check: bool = True,
        timeout: float = 120,
    ) -> subprocess.CompletedProcess[str]:
        """Run a `duel2048` command on this deployment's data, with `env` on top of its settings."""
        done = subprocess.run(
            [*self._program, *map(str, args)],
            env={**self.env, **(env or {})},
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        if check and done.returncode != 0:
            raise StackError(f"`{args[0]}` exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done

    def logs(self, lines: int = 40) -> str:
        return "\n".join(f"--- {process.name}\n{process.tail(lines)}" for process in self.processes)


class Embedded(Deployment):
    """One server on SQLite, in a new data folder. A process migrates only its first, and copies that for the rest."""

    _migrated = b""

    def __init__(
        self,
        env: Mapping[str, str] | None = None,
        *,
        serve_args: Sequence[str] = (),
        port: int | None = None,
        program: Sequence[str] = MANAGE,
    ) -> None:
        super().__init__(env, serve_args, port, program)

    def _prepare(self, stack: ExitStack) -> None:
        self.env |= self._settings
        if self._program == MANAGE and "DUEL2048_DATA_DIR" not in self._settings:
            self._copy_database()
        self.servers = [self._new_server()]

    def _copy_database(self) -> None:
        database = self.folder / "data" / "duel2048.sqlite3"
        if Embedded._migrated:
            database.parent.mkdir(mode=0o700)
            database.write_bytes(Embedded._migrated)
        else:
            self.manage("migrate")
            Embedded._migrated = database.read_bytes()


class Cluster(Deployment):
    """Servers and workers on a new, migrated database.

    It uses the `services` given, else those of an enclosing `python -m tools.stack run`, else its own.
    `private` or `fsync` insists on its own, which may then be broken through `postgres` and `redis`.
    A DATABASE_URL in `env` replaces the new database. `port` is the first server's.
    """

    def __init__(
        self,
        servers: int = 2,
        workers: int = 1,
        env: Mapping[str, str] | None = None,
        *,
        services: Services | None = None,
        private: bool = False,
        fsync: bool = False,
        serve_args: Sequence[str] = (),
        worker_args: Sequence[str] = (),
        port: int | None = None,
        program: Sequence[str] = MANAGE,
    ) -> None:
        super().__init__(env, serve_args, port, program)
        self._server_count = servers
        self._worker_count = workers
        self._worker_args = worker_args
        self._services = services
        self._private = private or fsync or SHARED_POSTGRES not in os.environ
        self._fsync = fsync

    def _prepare(self, stack: ExitStack) -> None:
        if self._services is None and self._private:
            self._services = stack.enter_context(Services(fsync=self._fsync))
        if self._services is None:
            postgres_url, redis_url = os.environ[SHARED_POSTGRES], os.environ[SHARED_REDIS]
        else:
            postgres_url, redis_url = self.postgres.url, self.redis.url
        self.env |= {"REDIS_URL": redis_url, "DUEL2048_SECRET_KEY": secrets.token_urlsafe(48)}
        self.env |= self._settings
        if "DATABASE_URL" not in self.env:
            self.env["DATABASE_URL"] = stack.enter_context(fresh_database(postgres_url, self._migrate))
        for _ in range(self._server_count):
            self.servers.append(self._new_server())
        for number in range(self._worker_count):
            log = self.folder / f"worker-{number}.log"
            self.workers.append(Worker(log, self.env, args=self._worker_args, program=self._program))

    def _wait_ready(self) -> None:
        super()._wait_ready()
        if self.servers and self.workers:
            wait_for(self._swept, "the worker's first sweep", timeout=120)

    def _swept(self) -> bool:
        if not all(process.running for process in self.processes):
            raise StackError(f"The cluster did not start.\n{self.logs()}")
        reply = self.servers[0].get("/readyz")
        return reply is not None and reply.json()["checks"]["sweep"] == "ok"

    def _migrate(self, database_url: str) -> None:
        self.manage("migrate", env={"DATABASE_URL": database_url})

    @property
    def database_url(self) -> str:
        return self.env["DATABASE_URL"]

    @property
    def postgres(self) -> Postgres:
        return self.services.postgres

    @property
    def redis(self) -> Redis:
        return self.services.redis

    @property
    def services(self) -> Services:
        if self._services is None:
            raise StackError("This cluster shares its Postgres and Redis. Pass private=True to control them.")
        return self._services
