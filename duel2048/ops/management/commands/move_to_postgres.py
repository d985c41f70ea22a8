from typing import Any

from django.conf import settings
from django.core.management import CommandError

from duel2048.data_folder import lock_for_sole_use
from duel2048.ops.management.base import FileCommand
from duel2048.ops.snapshots import embedded_database
from duel2048.ops.transfer import copy_to_postgres


class Command(FileCommand):
    help = "Copy a stopped embedded server's data from DUEL2048_DATA_DIR into an unused DATABASE_URL."

    def handle(self, **options: Any) -> str:
        if settings.EMBEDDED:
            raise CommandError("there is no Postgres to move to; set DATABASE_URL and REDIS_URL.")
        database = embedded_database()
        with lock_for_sole_use(settings.DATA_DIR):
            rows = copy_to_postgres(database)
        return f"Copied {rows:,} rows into Postgres. {database} is unchanged, and no longer needed."
