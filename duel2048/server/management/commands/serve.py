from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from duel2048.server import serving


class Command(BaseCommand):
    help = "Serve the API, the WebSocket, the web client and the admin."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="0 takes a free one (default: %(default)s)")
        parser.add_argument("--workers", type=int, default=1, help="server processes (default: %(default)s)")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and settings.EMBEDDED:
            raise CommandError("the embedded default is one process; set DATABASE_URL and REDIS_URL for --workers.")
        serving.serve(host, port, workers)
