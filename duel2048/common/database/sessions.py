"""What each of Django's connections to Postgres does as it opens, and around a statement."""

import os
import secrets
from collections.abc import Callable
from typing import Any

import psycopg
from django.conf import settings
from django.db import InternalError, NotSupportedError, OperationalError, close_old_connections, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg.errors import FeatureNotSupported, ReadOnlySqlTransaction
from psycopg.pq import TransactionStatus

from duel2048.services import IDLE_TIMEOUT

NAMES_BEGIN = "duel2048:"

_random_part = ""  # of the name, since two hosts can have the same pid


class OutdatedStatement(OperationalError):
    """A column changed its type after the statement was prepared. The same work succeeds if it is tried again."""


def is_outdated(error: BaseException | None) -> bool:
    # The message is in the server's language, and the code is shared with other faults.
    return isinstance(error, FeatureNotSupported) and error.diag.source_function == "RevalidateCachedQuery"


def name_from_now_on() -> None:
    """For servers and workers. Any other command has no name, so `frozen` leaves it alone however it pauses."""
    global _random_part
    _random_part = secrets.token_hex(4)


def name() -> str:
    """The `application_name` of this process's sessions, with any that DATABASE_URL gives at its end."""
    given = connections["default"].settings_dict["OPTIONS"].get("application_name", "")
    return f"{NAMES_BEGIN}{_random_part}:{os.getpid()} {given}".strip() if _random_part else given


def drop_dead_connection() -> None:
    """Call it before each job that is no request, so that a restart of Postgres costs none."""
    close_old_connections()
    notice_hang_up()


def notice_hang_up(**_: object) -> None:
    """Reads what Postgres has sent unasked. CONN_HEALTH_CHECKS would make a round trip for each request."""
    connection = connections["default"]
    if connection.vendor == "postgresql" and connection.connection and not connection.in_atomic_block:
        try:
            for _read in ("its last words", "the end of the stream"):
                connection.connection.pgconn.consume_input()
        except psycopg.OperationalError:
            connection.close()


def watch_over(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor != "postgresql":
        return
    if _random_part:
        with connection.wrap_database_errors:  # PgBouncer keeps this setting with its client
            connection.connection.execute("SELECT set_config('application_name', %s, false)", [name()])
    if _around not in connection.execute_wrappers:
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
    except NotSupportedError as error:
        if not is_outdated(error.__cause__):
            raise
        connection.close()  # and with it all that was prepared, by us or by psycopg
        raise OutdatedStatement(str(error)) from error
