"""The embedded default's folder: its secret key, and the locks by which processes share it."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

LONGEST_SETUP_SECONDS = 3600  # a migration of a large database takes minutes


def secret_key(folder: Path) -> str:
    """Makes the folder and the key on first use."""
    path = folder / "secret_key"

    def stored() -> str:
        return path.read_text("utf-8", "ignore").strip("\0 \t\r\n") if path.exists() else ""

    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not stored():
            with lock_for_setup(folder):
                if not stored():
                    path.touch(mode=0o600)
                    with path.open("w") as file:
                        print(secrets.token_urlsafe(50), end="", file=file, flush=True)
                        os.fsync(file.fileno())
        return stored()
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot keep data in {folder} ({error.strerror}); set DUEL2048_DATA_DIR to a folder you can write to."
        ) from None


def lock_for_sole_use(folder: Path) -> AbstractContextManager[None]:
    """Keeps the data to one server, restore or move at a time."""
    return _lock(
        folder / "lock", 0, f"a server is using the data in {folder}; stop it first, or set DUEL2048_DATA_DIR."
    )


def lock_for_setup(folder: Path) -> AbstractContextManager[None]:
    """Waits for any other command that is making the key, or creating or migrating the database."""
    busy = f"another command is still migrating the data in {folder}; wait for it, or stop it."
    return _lock(folder / "setup-lock", LONGEST_SETUP_SECONDS, busy)


@contextmanager
def _lock(path: Path, wait_seconds: int, busy: str) -> Iterator[None]:
    # SQLite's lock works on every platform, and ends with the process however that ends.
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(sqlite3.connect(path, timeout=wait_seconds, isolation_level=None)))
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            raise ImproperlyConfigured(
                busy
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY
                else f"cannot use {path} ({error}); check its permissions and the free space, or remove it."
            ) from None
        yield
