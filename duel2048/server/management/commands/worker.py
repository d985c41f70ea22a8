import logging
import signal
from typing import Any

from celery import bootsteps, platforms, signals
from celery.beat import EmbeddedService
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.module_loading import import_string

from duel2048.common.database import sessions
from duel2048.ops import metrics
from duel2048.server.starting import announce, prepare_database

CHECK_EVERY_SECONDS = 1

logger = logging.getLogger(__name__)


class SupervisedBeat(bootsteps.StartStopStep):
    """Celery's beat, inside the worker. The one that `--beat` starts stays dead once it dies."""

    requires = ("celery.worker.components:Timer",)

    def start(self, parent: Any) -> None:
        self._begin(parent.app)
        self._checks = parent.timer.call_repeatedly(CHECK_EVERY_SECONDS, self._revive, (parent.app,))

    def stop(self, parent: Any) -> None:
        if self.obj:
            self._checks.cancel()
            self.obj.stop()

    def _begin(self, app: Any) -> None:
        self.obj = EmbeddedService(app)
        self.obj.start()
        logger.info("The beat is process %d.", self.obj.pid)

    def _revive(self, app: Any) -> None:
        if not self.obj.is_alive():
            logger.error("The beat stopped (exit code %s), and is being started again.", self.obj.exitcode)
            self._begin(app)


@signals.beat_embedded_init.connect
def _end_with_the_worker(**kwargs: object) -> None:
    """Or the beat of a killed worker would fill the queue for good."""
    platforms.set_pdeathsig(signal.SIGKILL.name)  # type: ignore[attr-defined]


class Command(BaseCommand):
    help = "Run the Celery worker with its schedule: it ends duels and pairs players. Running several is safe."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, help="processes (default: %(default)s)")
        parser.add_argument("--metrics-port", type=int, help="serve /metrics on this port")
        parser.add_argument("--metrics-host", default="127.0.0.1", help="(default: %(default)s)")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["concurrency"] < 0:
            raise CommandError("--concurrency must be 1 or more, or 0 for a process on each core.")
        if settings.EMBEDDED:
            raise CommandError("the embedded default needs no worker; set DATABASE_URL and REDIS_URL to run one.")
        prepare_database()
        connection.close()
        sessions.name_from_now_on()
        if port := options["metrics_port"]:
            metrics.listen(options["metrics_host"], port)
        announce("duel2048's worker is running")
        app = import_string("duel2048.celery.app")
        app.steps["worker"].add(SupervisedBeat)
        app.start(
            ["--quiet", "worker", f"--concurrency={options['concurrency']}",
             "--without-gossip", "--without-mingle", "--without-heartbeat"]
        )  # fmt: skip
