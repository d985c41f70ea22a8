"""Copies of an embedded database."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader

DATABASE_FILE = "duel2048.sqlite3"


def embedded_database() -> Path:
    database: Path = settings.DATA_DIR / DATABASE_FILE
    if not database.is_file():
        raise CommandError(f"there is no {database}; set DUEL2048_DATA_DIR to the embedded server's folder.")
    return database


def is_sqlite(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(16) == b"SQLite format 3\0"


def refuse_if_cut_short(backup: Path) -> None:
    """SQLite reads what is missing of a last page as zeros, and those can pass for data."""
    with backup.open("rb") as opened:
        page_bytes = int.from_bytes(opened.read(18)[16:])
    if not page_bytes or backup.stat().st_size % page_bytes:
        raise CommandError(f"{backup} is cut short; copy it again, or use another backup.")


def snapshot(source: Path, target: Path) -> None:
    """Copy a database as it stands at one instant, without holding up whoever is writing to it."""
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True, timeout=10)) as db:
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_game'").fetchone():
                raise CommandError(f"{source} holds no duel2048 data; check that it is the right file.")
            db.execute("VACUUM INTO ?", [str(target)])
        with closing(sqlite3.connect(target)) as copy:
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        raise CommandError(f"cannot copy {source} ({error}); check the file, and the free space.") from None
    if verdict != "ok":
        raise CommandError(f"{source} is damaged ({' '.join(verdict.split())}); use an earlier backup.")


def migrated_snapshot(source: Path, target: Path) -> None:
    """A snapshot with this version's schema. `target` is the DATABASE_FILE of a folder that holds no other."""
    snapshot(source, target)
    # In a process of its own, so that migrations run exactly as they do for an embedded server.
    env = {**os.environ, "DATABASE_URL": "", "REDIS_URL": "", "DUEL2048_DATA_DIR": str(target.parent)}
    env |= {"DJANGO_SETTINGS_MODULE": "duel2048.settings", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-m", "django", "migrate", "--no-input"]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    if done.returncode != 0:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise CommandError(f"cannot migrate a copy of the data ({cause}); check that the file is whole.")
    with closing(sqlite3.connect(target)) as copy:
        if set(copy.execute("SELECT app, name FROM django_migrations")) - MigrationLoader(None).disk_migrations.keys():
            raise CommandError(f"{source} was written by a later version; upgrade duel2048 first.")
