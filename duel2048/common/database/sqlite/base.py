"""Django's SQLite backend, with a line for the write lock.

SQLite has none: a writer that finds the lock taken sleeps for ever longer, and can be passed over again and again.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")

# Only the holder of the first may wait for the second, so whoever skips the first has at most one ahead of them.
_next_to_write, _writing = threading.Lock(), threading.Lock()
_skips_the_line = ContextVar("skips_the_line", default=False)


@contextmanager
def skipping_the_line() -> Iterator[None]:
    token = _skips_the_line.set(True)
    try:
        yield
    finally:
        _skips_the_line.reset(token)


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._has_turn = False
        self.execute_wrappers.append(self._run_in_turn)

    def commit(self) -> None:
        super().commit()
        self._end_turn()

    def rollback(self) -> None:
        super().rollback()
        self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _run_in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._has_turn or not sql.lstrip().startswith(_WRITES):
            return execute(sql, *rest)
        self._await_turn()
        try:
            return execute(sql, *rest)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()

    def _await_turn(self) -> None:
        seconds = self.settings_dict["OPTIONS"]["timeout"]
        if _skips_the_line.get():
            self._has_turn = _writing.acquire(timeout=seconds)
        elif _next_to_write.acquire(timeout=seconds):
            try:
                self._has_turn = _writing.acquire(timeout=seconds)
            finally:
                _next_to_write.release()
        if not self._has_turn:
            raise OperationalError("database is locked")

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _writing.release()
