"""Making sure that the database is ready for a command, and saying in one line why it is not."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

# These look after the schema themselves, or need none.
_WITHOUT_SCHEMA = {
    "backup", "check", "dbshell", "diffsettings", "help", "makemigrations", "migrate", "restore", "serve",
    "showmigrations", "sqlmigrate", "worker",
}  # fmt: skip


def prepare_for(arguments: list[str]) -> None:
    if settings.EMBEDDED and arguments[0] not in _WITHOUT_SCHEMA and not {"-h", "--help"} & set(arguments):
        prepare()


def prepare() -> None:
    """Migrate the embedded database; refuse a Postgres that has not been migrated."""
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if not settings.EMBEDDED:
        raise ImproperlyConfigured("the database has pending migrations; run `duel2048 migrate` first.")
    call_command("migrate", verbosity=0, interactive=False)


def explain(error: Exception) -> str:
    cause = " ".join(str(error).partition("\n")[0].split())
    if settings.EMBEDDED:
        return f"cannot use the database in {settings.DATA_DIR} ({cause}); check the folder and its free space."
    if "unsupported startup parameter" in cause:
        return f"cannot use the database ({cause}); behind PgBouncer, give DATABASE_URL pgbouncer=true and no options."
    return f"cannot use the database ({cause}); check DATABASE_URL, and that Postgres is running."
