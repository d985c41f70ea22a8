"""A second process for a server's blocking work: Django's requests, and the queries that sockets need.

Threads share one interpreter, so a request on one of them would stall every move for as long as it ran. Here each
thread of a lane only waits, on a pipe to its twin in the back office. Calls and answers cross it pickled.
"""

import functools
import logging
import multiprocessing
import queue
from collections.abc import Callable
from multiprocessing.connection import Connection
from tempfile import SpooledTemporaryFile
from typing import Any, ParamSpec, TypeVar

from duel2048.common import request_id
from duel2048.common.database.threads import Lane, Watchdog
from duel2048.common.errors import unavailable
from duel2048.common.events import publishing
from duel2048.server import clerks
from duel2048.server.replies import SPOOL_BYTES, Reply

_P = ParamSpec("_P")
_T = TypeVar("_T")

CLOSING_SECONDS = 10  # for mail that is still to be sent

logger = logging.getLogger(__name__)


class BackOffice:
    """Make its lanes, then `open` it before this process has threads or connections. Until then they work here."""

    def __init__(self, watchdog: Watchdog, sink: publishing.Sink) -> None:
        self._watchdog, self._sink = watchdog, sink
        self._lanes: list[tuple[int, queue.LifoQueue[Connection]]] = []
        self._process: multiprocessing.process.BaseProcess | None = None
        self._working = False

    def lane(self, name: str, threads: int) -> Lane:
        pipes: queue.LifoQueue[Connection] = queue.LifoQueue()
        self._lanes.append((threads, pipes))
        return _OfficeLane(name, threads, self._watchdog, functools.partial(self._call, pipes))

    def open(self) -> None:
        """Forked, so that it starts at once and shares the memory of all that is loaded."""
        self._lifeline, their_lifeline = multiprocessing.Pipe()
        ours, theirs = [self._lifeline], []
        for threads, pipes in self._lanes:
            for near, far in (multiprocessing.Pipe() for _ in range(threads)):
                pipes.put(near)
                ours.append(near)
                theirs.append(far)
        forking = multiprocessing.get_context("fork")
        self._process = forking.Process(target=clerks.work, args=(their_lifeline, theirs, ours))
        self._process.start()
        self._working = True
        for pipe in (their_lifeline, *theirs):
            pipe.close()

    def close(self) -> None:
        if self._process:
            self._working = False
            self._lifeline.close()
            self._process.join(CLOSING_SECONDS)
            self._process.kill()

    def _call(self, pipes: queue.LifoQueue[Connection], job: Callable[[], _T]) -> _T:
        if not self._working:
            return job()
        pipe, sent = pipes.get(), False
        try:
            pipe.send((request_id.current.get(), job))
            sent = True
            answer: _T = self._hear(pipe)
        except (EOFError, OSError):
            if self._working:
                logger.error("The back office process has died. Until a restart, requests will slow moves.")
            self._working = False
            if sent:  # it may have committed, so it is not run again
                raise unavailable() from None
            answer = job()
        finally:
            pipes.put(pipe)
        return answer

    def _hear(self, pipe: Connection) -> Any:
        answer: clerks.Answer = pipe.recv()
        if answer.events:
            self._sink(answer.events)
        if answer.error:
            raise answer.error
        return _with_body(answer.value, pipe) if answer.body_follows else answer.value


class _OfficeLane(Lane):
    """Takes only what can be pickled: functions of a module, on plain values and rows."""

    def __init__(self, name: str, threads: int, watchdog: Watchdog, call: Callable[[Callable[[], Any]], Any]) -> None:
        super().__init__(name, threads, watchdog)
        self._call = call

    async def run(self, function: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        answer: _T = await super().run(self._call, functools.partial(function, *args, **kwargs))
        return answer


def _with_body(reply: Reply, pipe: Connection) -> Reply:
    pieces = iter(pipe.recv_bytes, b"")
    spool = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115 - closed by whoever sends it
    try:
        for piece in pieces:
            spool.write(piece)
    except OSError as error:  # a full disk is no fault of the pipe's, which must be left empty for the next call
        for _ in pieces:
            pass
        raise RuntimeError("Could not spool a reply.") from error
    spool.seek(0)
    return reply._replace(body=spool)
