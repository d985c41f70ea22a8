"""What each of Django's connections to Postgres does around a statement."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import InternalError
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg.errors import ReadOnlySqlTransaction
from psycopg.pq import TransactionStatus

from duel2048.services import IDLE_TIMEOUT


def watch_over(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "postgresql" and _around not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _around)


def _around(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    connection = context["connection"]
    if settings.PGBOUNCER and connection.in_atomic_block:
        with connection.wrap_database_errors:
            # PgBouncer takes no options at the start, and would pass a plain SET on to other clients.
            if connection.connection.info.transaction_status == TransactionStatus.IDLE:
                connection.connection.execute(f"SET LOCAL {IDLE_TIMEOUT}")
    try:
        return execute(sql, params, many, context)
    except InternalError as error:
        # This session may stay read-only for good, as on a former primary, while a new one could write.
        if isinstance(error.__cause__, ReadOnlySqlTransaction):
            connection.close()
        raise
