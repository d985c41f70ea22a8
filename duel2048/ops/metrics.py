"""Metrics in Prometheus's format, added up over the processes of one `serve` or `worker`."""

import hmac
import os
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from wsgiref.simple_server import WSGIRequestHandler, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from prometheus_client import REGISTRY, CollectorRegistry, generate_latest, multiprocess
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, ThreadingWSGIServer

from duel2048.ops import health
from duel2048.ops.multiprocess import VARIABLE

CONTENT_TYPE = CONTENT_TYPE_PLAIN_0_0_4


def may_read(authorization: str) -> bool:
    """Whether this Authorization header holds the metrics token. With no token set, none does."""
    expected = f"Bearer {settings.METRICS_TOKEN}".encode()
    given = authorization.encode("latin-1", "replace")  # the bytes that were sent
    return bool(settings.METRICS_TOKEN) and hmac.compare_digest(given, expected)


def process_metrics() -> bytes:
    folder = os.environ.get(VARIABLE)
    if folder is None:
        return generate_latest(REGISTRY)
    _forget_gauges_of_the_dead(Path(folder))
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry, folder)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _forget_gauges_of_the_dead(folder: Path) -> None:
    """A killed process cannot take its sockets off the count, so whoever reads it does."""
    if os.name != "posix":
        return
    for file in folder.glob("gauge_live*_*.db"):
        try:
            os.kill(int(file.stem.rpartition("_")[2]), 0)
        except (ProcessLookupError, PermissionError):
            file.unlink(missing_ok=True)


def installation_metrics() -> bytes:
    """What is true of the whole installation, and so the same from every server."""
    return generate_latest(_Installation())


class _Installation:
    def collect(self) -> Iterator[GaugeMetricFamily]:
        checks = GaugeMetricFamily("duel2048_check_ok", "The checks of /readyz: 1 if ok", labels=["check"])
        readiness = health.readiness()
        for name, state in readiness.checks.items():
            if state not in ("unknown", "full"):
                checks.add_metric([name], state == "ok")
        yield checks
        yield GaugeMetricFamily("duel2048_full", "1 while no new duel is made", "full" in readiness.checks.values())
        if readiness.status != "unavailable" and (duels := health.OPEN_DUELS.answer()):
            counts = GaugeMetricFamily("duel2048_duels", "Unfinished duels", labels=["status"])
            for status, count in duels.by_status.items():
                counts.add_metric([status], count)
            yield counts
            yield GaugeMetricFamily(
                "duel2048_overdue_seconds",
                "The longest that an unfinished duel is past its deadline",
                duels.overdue_seconds,
            )


def listen(host: str, port: int) -> None:
    """Serve /metrics and /readyz from a thread, for a process that has no web server: the worker."""
    try:
        server = make_server(host, port, _application, ThreadingWSGIServer, _QuietHandler)
    except (OSError, OverflowError) as error:
        raise ImproperlyConfigured(
            f"cannot listen on {host}:{port} ({error}); choose another --metrics-port or --metrics-host."
        ) from None
    # Celery's children would otherwise hold the port after their parent is killed.
    os.register_at_fork(after_in_child=server.socket.close)
    threading.Thread(target=server.serve_forever, daemon=True).start()


def _application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if environ["PATH_INFO"] == "/readyz":
        pulse = health.PULSE.answer()
        start_response("200 OK" if pulse and pulse.sweeping else "503 Service Unavailable", [])
        return []
    if environ["PATH_INFO"] != "/metrics":
        start_response("404 Not Found", [])
        return []
    if not may_read(environ.get("HTTP_AUTHORIZATION", "")):
        start_response("401 Unauthorized", [("WWW-Authenticate", "Bearer")])
        return []
    start_response("200 OK", [("Content-Type", CONTENT_TYPE)])
    return [process_metrics()]


class _QuietHandler(WSGIRequestHandler):
    timeout = 10

    def log_message(self, *_: object) -> None:
        pass
