"""Asking a service a question without hanging when it does."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Generic, NoReturn, TypeVar

from django.db import close_old_connections

T = TypeVar("T")

logger = logging.getLogger(__name__)


class Probe(Generic[T]):
    """Runs `ask` on a thread, at most once at a time and once in `fresh_for` seconds.

    So a frozen service holds one thread, and a flood of health checks costs it nothing. The thread keeps its
    connection, since a new one takes longer than `timeout` where the first of several hosts is silent.
    """

    def __init__(self, ask: Callable[[], T], *, timeout: float = 2, fresh_for: float = 0.25) -> None:
        self._ask = ask
        self._timeout = timeout
        self._fresh_for = fresh_for
        self._lock = threading.Lock()
        self._answer: Future[T | None] | None = None
        self._asked_at = 0.0
        self._wanted: SimpleQueue[Future[T | None]] = SimpleQueue()

    def answer(self) -> T | None:
        """What `ask` gave, or None if it failed or is late."""
        with self._lock:
            now = time.monotonic()
            if self._answer is None:  # an executor's thread would keep the process from ending while it hangs
                threading.Thread(target=self._keep_answering, daemon=True).start()
            if self._answer is None or (self._answer.done() and now - self._asked_at > self._fresh_for):
                self._answer, self._asked_at = Future(), now
                self._wanted.put(self._answer)
            answer, deadline = self._answer, self._asked_at + self._timeout
        try:
            return answer.result(max(0, deadline - now))
        except TimeoutError:
            return None

    def _keep_answering(self) -> NoReturn:
        while True:
            answer = self._wanted.get()
            try:
                close_old_connections()
                answer.set_result(self._ask())
            except Exception as error:
                logger.warning("%s failed: %s", self._ask.__name__, " ".join(str(error).split()))
                answer.set_result(None)
