"""Keeps a data folder to one user at a time: a server, a restore or a move."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


@contextmanager
def hold_data_folder(folder: Path) -> Iterator[None]:
    # SQLite's lock works on every platform, and ends with the process however that ends.
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(sqlite3.connect(folder / "lock", timeout=0, isolation_level=None)))
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            raise ImproperlyConfigured(
                f"a server is using the data in {folder}; stop it first, or set DUEL2048_DATA_DIR."
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY
                else f"cannot use {folder / 'lock'} ({error}); check its permissions and the free space, or remove it."
            ) from None
        yield
