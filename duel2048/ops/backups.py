"""Backups in each database's own format, so that its own tools can read them too."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from glob import glob
from pathlib import Path
from subprocess import PIPE

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from psycopg.conninfo import make_conninfo

from duel2048.data_folder import lock_for_sole_use
from duel2048.ops.snapshots import (
    DATABASE_FILE,
    embedded_database,
    is_sqlite,
    migrated_snapshot,
    refuse_if_cut_short,
    snapshot,
)
from duel2048.ops.transfer import copy_to_postgres
from duel2048.services import LIBPQ_OPTIONS

# pg_restore 17 and later begin every script with it, and servers up to 16 refuse it.
_NEWER_SETTING = b"SET transaction_timeout = 0;\n"


def back_up(file: Path, *, overwrite: bool = False) -> None:
    """Write the data as it stands at one instant. Servers go on serving meanwhile."""
    if file.exists() and not overwrite:
        raise CommandError(f"{file} exists; choose another name, or pass --overwrite.")
    if file.exists() and not file.is_file():
        raise CommandError(f"{file} is not a plain file; give the name of one.")
    if file.resolve().parent == settings.DATA_DIR and file.name.startswith(DATABASE_FILE):
        raise CommandError(f"{file} is part of the database itself; choose another name.")
    with _all_or_nothing(file) as draft:
        if settings.EMBEDDED:
            snapshot(embedded_database(), draft)
        else:
            _dump_postgres(draft)


def restore(file: Path) -> None:
    """Fill an unused database from a backup, and migrate it. It never replaces data."""
    if is_sqlite(file):
        refuse_if_cut_short(file)
        (_restore_embedded if settings.EMBEDDED else copy_to_postgres)(file)
        return
    with file.open("rb") as backup:
        if backup.read(5) != b"PGDMP":
            raise CommandError(f"{file} is not a backup; give a file written by `duel2048 backup`.")
    if settings.EMBEDDED:
        raise CommandError(f"{file} is a backup of Postgres; set DATABASE_URL and REDIS_URL to restore it.")
    if connection.introspection.table_names():
        raise CommandError("the database already has tables; point DATABASE_URL at a new, empty one.")
    _restore_postgres(file)
    call_command("migrate", verbosity=0, interactive=False)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # a dump holds no statistics, and the planner needs them


def _restore_embedded(file: Path) -> None:
    database = settings.DATA_DIR / DATABASE_FILE
    with lock_for_sole_use(settings.DATA_DIR):
        if database.exists() and _has_tables(database):
            raise CommandError(f"{settings.DATA_DIR} already holds data; move it aside, or set DUEL2048_DATA_DIR.")
        with _all_or_nothing(database) as draft:
            migrated_snapshot(file, draft)
            # A log left by an earlier database of this name would be replayed into this one.
            for suffix in ("-wal", "-shm", "-journal"):
                database.with_name(database.name + suffix).unlink(missing_ok=True)


def _has_tables(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as db:
            return db.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
    except sqlite3.DatabaseError:
        return True  # damaged, and still not ours to replace


@contextmanager
def _all_or_nothing(file: Path) -> Iterator[Path]:
    """A draft that only its owner can read, which becomes `file` once it is whole and on disk."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".duel2048-") as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def _dump_postgres(file: Path) -> None:
    """With the server's own major version of pg_dump: the server's pg_restore cannot read a newer one's archive."""
    major = _server_major()
    if not (program := _installed("pg_dump").get(major)):
        raise CommandError(
            f"the server is Postgres {major}, and no pg_dump of that version is installed; "
            f"install postgresql-client-{major}, or put its folder on PATH."
        )
    with _connected(program, "--format=custom", f"--file={file}") as dump:
        dump.wait()


def _restore_postgres(file: Path) -> None:
    """With the newest pg_restore, which reads every archive. If it fails, its script lacks the closing COMMIT."""
    _server_major()
    if not (programs := _installed("pg_restore")):
        raise CommandError("pg_restore is not on PATH; install Postgres's client programs (postgresql-client).")
    program = programs[max(programs)]
    with (
        _connected(program.with_name("psql"), "--no-psqlrc", "--set=ON_ERROR_STOP=1", f"--output={os.devnull}") as psql,
        _running([program, "--single-transaction", "--no-owner", "--no-acl", "--file=-", file.resolve()]) as script,
    ):
        assert psql.stdin
        assert script.stdout
        with suppress(BrokenPipeError), psql.stdin:  # psql has stopped, and says why
            psql.stdin.writelines(line for line in script.stdout if line != _NEWER_SETTING)


def _server_major() -> int:
    if settings.PGBOUNCER:
        raise CommandError(
            "Postgres's programs would leave their settings in PgBouncer's sessions, and break the servers; "
            "for this command, point DATABASE_URL at Postgres itself."
        )
    connection.ensure_connection()  # fails as every other command does, with the cure
    return int(connection.connection.info.server_version) // 10_000


def _installed(name: str) -> dict[int, Path]:
    """One of Postgres's programs, by major version. Debian and Red Hat keep each version's in a folder off PATH."""
    folders = [*glob("/usr/lib/postgresql/*/bin"), *glob("/usr/pgsql-*/bin"), *os.get_exec_path()]
    found: dict[int, Path] = {}
    for program in filter(None, (shutil.which(name, path=folder) for folder in folders)):
        if major := re.search(r"\d+", subprocess.run([program, "--version"], capture_output=True, text=True).stdout):
            found.setdefault(int(major[0]), Path(program))
    return found


def _connected(program: Path, *options: str) -> AbstractContextManager[subprocess.Popen[bytes]]:
    where = {key: str(value) for key, value in connection.get_connection_params().items() if key in LIBPQ_OPTIONS}
    secrets = {"PGPASSWORD": where.pop("password")} if "password" in where else {}  # kept out of `ps`
    return _running([program, "--no-password", f"--dbname={make_conninfo(**where)}", *options], secrets)


@contextmanager
def _running(command: list[str | Path], env: dict[str, str] | None = None) -> Iterator[subprocess.Popen[bytes]]:
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(command, env=os.environ | (env or {}), stdin=PIPE, stdout=PIPE, stderr=errors) as process:
            yield process
        if process.returncode not in (0, -signal.SIGPIPE):  # its reader failed first, and has the cause
            errors.seek(0)
            raise CommandError(f"{' '.join(errors.read().split()) or f'{command[0]} failed'}; nothing was written.")
