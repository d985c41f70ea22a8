"""Backups in each database's own format, so that its own tools can read them too."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from psycopg.conninfo import make_conninfo

from duel2048.ops.datalock import hold_data_folder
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
            connection.ensure_connection()  # fails as every other command does, with the cure
            _run_postgres_tool("pg_dump", "--format=custom", f"--file={draft}")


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
    _run_postgres_tool("pg_restore", "--single-transaction", "--no-owner", "--no-acl", str(file.resolve()))
    call_command("migrate", verbosity=0, interactive=False)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # a dump holds no statistics, and the planner needs them


def _restore_embedded(file: Path) -> None:
    database = settings.DATA_DIR / DATABASE_FILE
    with hold_data_folder(settings.DATA_DIR):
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


def _run_postgres_tool(name: str, *options: str) -> None:
    if settings.PGBOUNCER:
        raise CommandError(
            f"{name} would leave its settings in PgBouncer's sessions, and break the servers; "
            "for this command, point DATABASE_URL at Postgres itself."
        )
    program = shutil.which(name)
    if program is None:
        raise CommandError(f"{name} is not on PATH; install Postgres's client programs (postgresql-client).")
    where = {key: str(value) for key, value in connection.get_connection_params().items() if key in LIBPQ_OPTIONS}
    secrets = {"PGPASSWORD": where.pop("password")} if "password" in where else {}  # kept out of `ps`
    done = subprocess.run(
        [program, "--no-password", f"--dbname={make_conninfo(**where)}", *options],
        env=os.environ | secrets,
        capture_output=True,
        text=True,
    )
    if done.returncode != 0:
        raise CommandError(f"{' '.join(done.stderr.split()) or name + ' failed'}; nothing was written.")
