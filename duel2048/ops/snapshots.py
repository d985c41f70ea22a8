"""Copies of an embedded database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

DATABASE_FILE = "duel2048.sqlite3"


def embedded_database() -> Path:
    database: Path = settings.DATA_DIR / DATABASE_FILE
    if not database.is_file():
        raise CommandError(f"there is no {database}; set DUEL2048_DATA_DIR to the embedded server's folder.")
    return database


def is_sqlite(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(16) == b"SQLite format 3\0"


def snapshot(source: Path, target: Path) -> None:
    """Copy a database as it stands at one instant, without holding up whoever is writing to it."""
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True, timeout=10)) as db:
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_game'").fetchone():
                raise CommandError(f"{source} holds no duel2048 data; check that it is the right file.")
            db.execute("VACUUM INTO ?", [str(target)])
    except sqlite3.DatabaseError as error:
        raise CommandError(f"cannot copy {source} ({error}); check the file, and the free space.") from None
