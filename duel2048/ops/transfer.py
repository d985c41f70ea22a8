"""Copying an embedded database into Postgres, row for row, ids and all."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from accounts.models import User
from duel2048.ops.snapshots import DATABASE_FILE, migrated_snapshot

SOURCE = "embedded"  # the alias of the connection to the copy


def copy_to_postgres(file: Path) -> int:
    """Copy every row into a Postgres that has no accounts yet, or none. Returns how many."""
    with _open_copy(file):
        _refuse_a_used_database()
        call_command("migrate", verbosity=0, interactive=False)
        models = [m for m in apps.get_models(include_auto_created=True) if _has_own_table(m)]
        tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute(f"LOCK TABLE {', '.join(tables)}")
            _refuse_a_used_database()  # again, now that nobody can sign up
            # Migrating made content types and permissions, and the copy has its own, with other ids.
            cursor.execute(f"TRUNCATE {', '.join(tables)}")
            rows = sum(map(_copy_rows, models))  # in any order: foreign keys are checked at the commit
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
            cursor.execute("ANALYZE")
    return rows


def _has_own_table(model: type[Model]) -> bool:
    return model._meta.managed and not model._meta.proxy


def _refuse_a_used_database() -> None:
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise CommandError("the database already has accounts; point DATABASE_URL at a new, empty one.")


@contextmanager
def _open_copy(file: Path) -> Iterator[None]:
    """Connect SOURCE to a copy of the file that has this version's schema. The file stays as it is."""
    with tempfile.TemporaryDirectory(prefix="duel2048-") as folder:
        copy = Path(folder, DATABASE_FILE)
        migrated_snapshot(file, copy)
        config = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": copy}}
        connections.settings[SOURCE] = connections.configure_settings(config)["default"]
        with closing(connections[SOURCE]):
            yield


def _copy_rows(model: type[Model]) -> int:
    """With COPY, since saving would set each `auto_now` time anew."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    count = 0
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows.iterator():
            copy.write_row([f.get_db_prep_save(v, connection) for f, v in zip(fields, row, strict=True)])
            count += 1
    return count
