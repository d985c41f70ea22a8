"""How a command starts: it has a database that is ready, or says in one line why not."""

import logging
from contextlib import nullcontext

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import NotSupportedError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from duel2048.data_folder import lock_for_setup

# These look after the schema themselves, or need none.
_WITHOUT_SCHEMA = {
    "backup", "check", "dbshell", "diffsettings", "help", "makemigrations", "migrate", "restore", "serve",
    "showmigrations", "sqlmigrate", "worker",
}  # fmt: skip

logger = logging.getLogger(__name__)


def run_command(arguments: list[str]) -> None:
    try:
        if settings.EMBEDDED and arguments[0] not in _WITHOUT_SCHEMA and not {"-h", "--help"} & set(arguments):
            prepare_database()
        with lock_for_setup(settings.DATA_DIR) if settings.EMBEDDED and arguments[0] == "migrate" else nullcontext():
            execute_from_command_line(["duel2048", *arguments])
    except OperationalError as error:
        raise ImproperlyConfigured(_explain(error)) from error
    except NotSupportedError as error:
        raise ImproperlyConfigured(f"cannot use the database ({str(error).rstrip('.')}); upgrade it.") from error


def prepare_database() -> None:
    """Migrate the embedded database; refuse a Postgres that has not been migrated."""
    with lock_for_setup(settings.DATA_DIR) if settings.EMBEDDED else nullcontext():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if not settings.EMBEDDED:
            raise ImproperlyConfigured("the database has pending migrations; run `duel2048 migrate` first.")
        call_command("migrate", verbosity=0, interactive=False)


def announce(line: str) -> None:
    """Say that a command has started: plainly to a person, or as a log line where a program reads the output."""
    if settings.LOG_FORMAT == "json":
        logger.info(line)
    else:
        print(line, flush=True)


def _explain(error: Exception) -> str:
    cause = " ".join(str(error).partition("\n")[0].split())
    if settings.EMBEDDED:
        return f"cannot use the database in {settings.DATA_DIR} ({cause}); check the folder and its free space."
    if "unsupported startup parameter" in cause:
        return f"cannot use the database ({cause}); behind PgBouncer, give DATABASE_URL pgbouncer=true and no options."
    return f"cannot use the database ({cause}); check DATABASE_URL, and that Postgres is running."
