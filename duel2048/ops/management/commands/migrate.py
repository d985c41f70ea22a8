from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connections


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # An embedded database is locked through its folder, before the command starts.
        with nullcontext() if settings.EMBEDDED else _turn(options["database"]):
            super().handle(*args, **options)


@contextmanager
def _turn(alias: str) -> Iterator[None]:
    """Waits for any other `migrate`. The lock is a transaction's, since behind PgBouncer no session is ours."""
    with closing(connections.create_connection(alias)) as holder, holder.cursor() as cursor:
        cursor.execute("BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('duel2048 migrate'))")
        yield
        cursor.execute("COMMIT")
