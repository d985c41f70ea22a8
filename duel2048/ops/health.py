"""Whether this installation can serve, and how well."""

import asyncio
import logging
import shutil
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime, timedelta
from queue import SimpleQueue
from typing import Generic, Literal, NoReturn, TypeVar

import redis
from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.models import Count, Min
from psycopg.errors import ConfigurationLimitExceeded

from duel2048.common import background, clock
from duel2048.common.database.sessions import drop_dead_connection
from duel2048.common.events.directory import require_directory
from duel2048.common.limits.load import LOAD
from duel2048.common.models import Heartbeat
from duel2048.duels.models import Duel

SWEEP_LATE_AFTER = timedelta(seconds=10)  # it runs every second
LEAST_FREE_BYTES = 2**20
# More rows than this much memory holds, so Postgres must put them on its disk.
FILL_A_TEMPORARY_FILE = "SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 5000)"

State = Literal["ok", "down", "limited", "late", "full", "unknown"]

logger = logging.getLogger(__name__)
T = TypeVar("T")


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
                drop_dead_connection()
                answer.set_result(self._ask())
            except Exception as error:
                logger.warning("%s failed: %s", self._ask.__name__, " ".join(str(error).split()))
                answer.set_result(None)


@dataclass(frozen=True)
class Pulse:
    now: datetime
    swept_at: datetime | None

    @property
    def sweeping(self) -> bool:
        return self.swept_at is not None and self.now - self.swept_at < SWEEP_LATE_AFTER


@dataclass(frozen=True)
class OpenDuels:
    by_status: dict[str, int]
    overdue_seconds: float  # of the one longest past its deadline


@dataclass(frozen=True)
class Readiness:
    status: Literal["ok", "degraded", "unavailable"]
    checks: dict[str, State]


def read_pulse() -> Pulse:
    """Fails unless the database could store a move."""
    mark = Heartbeat("health", clock.now())
    Heartbeat.objects.bulk_create([mark], update_conflicts=True, update_fields=["beat_at"], unique_fields=["name"])
    _check_for_room()
    swept_at = Heartbeat.objects.filter(name="sweep").values_list("beat_at", flat=True).first()
    return Pulse(clock.database_now(), swept_at)


def _check_for_room() -> None:
    """A full disk still lets a row be rewritten in place."""
    if settings.EMBEDDED:
        if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
            raise OSError(f"the disk of {settings.DATA_DIR} is full")
        return
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(FILL_A_TEMPORARY_FILE)
    except OperationalError as error:
        if not isinstance(error.__cause__, ConfigurationLimitExceeded):
            raise


def count_open_duels() -> OpenDuels:
    unfinished = Duel.objects.filter(due_at__isnull=False)
    rows = list(unfinished.values_list("status").annotate(Count("pk"), Min("due_at")))
    now = clock.database_now()
    earliest = min([now, *(due_at for _, _, due_at in rows)])
    counts = {"waiting": 0, "active": 0} | {status: count for status, count, _ in rows}
    return OpenDuels(counts, (now - earliest).total_seconds())


def ping_redis() -> State | None:
    """Uses a channel and the directory as events do, since a Redis user may be allowed PING and no more."""
    channel = f"{settings.REDIS_PREFIX}health"
    with (
        redis.Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1) as client,
        client.pubsub() as listener,
    ):
        client.publish(channel, "")
        listener.subscribe(channel)
        if listener.get_message(timeout=1) is None:
            return None
    try:
        asyncio.run(asyncio.wait_for(require_directory(), 1))
    except redis.ResponseError as error:
        logger.warning("Redis carries events, but is full, read-only, in cluster mode or without scripting: %s", error)
        return "limited"
    return "ok"


PULSE = Probe(read_pulse)
OPEN_DUELS = Probe(count_open_duels)
REDIS = Probe(ping_redis, timeout=1)


def readiness() -> Readiness:
    """Only the database is needed to serve. Without Redis or the sweep, duels go on and news is slower."""
    pulse = PULSE.answer()
    checks: dict[str, State] = {"database": "ok" if pulse else "down"}
    if not settings.EMBEDDED:
        checks["redis"] = REDIS.answer() or "down"
    checks |= dict.fromkeys(background.failing(), "down")
    if pulse is None:
        return Readiness("unavailable", checks | {"sweep": "unknown"})
    checks["sweep"] = "ok" if pulse.sweeping else "late"
    if not LOAD.has_room:
        checks["load"] = "full"
    return Readiness("ok" if set(checks.values()) == {"ok"} else "degraded", checks)
