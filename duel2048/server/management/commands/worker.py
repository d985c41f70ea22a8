from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.module_loading import import_string

from duel2048.common.database import sessions
from duel2048.ops import metrics
from duel2048.server import database
from duel2048.server.announcing import announce
from duel2048.server.beat import SupervisedBeat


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
        database.prepare()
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
