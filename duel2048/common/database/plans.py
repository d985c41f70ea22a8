"""Having Postgres keep a statement's plan. To plan a join takes it several times longer than to find a few rows."""

import time
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper

# A plan that was made while a table was small may read all of it, so none is kept for long.
KEPT_SECONDS = 10
_PLAN_ANEW = "SET plan_cache_mode = force_generic_plan; DISCARD PLANS"


@dataclass
class _Session:
    calls: dict[str, str] = field(default_factory=dict)  # by statement
    plans_lapse_at: float = 0


_sessions: WeakKeyDictionary[object, _Session] = WeakKeyDictionary()


def prepared(connection: BaseDatabaseWrapper, statement: str) -> str | None:
    """What to run in its place on this open connection, with the same values, if the connection can keep plans."""
    # Behind PgBouncer no session is ours, and EXECUTE takes no values that are bound on the server.
    options = connection.settings_dict["OPTIONS"]
    if connection.vendor != "postgresql" or settings.PGBOUNCER or options.get("server_side_binding"):
        return None
    link = connection.connection
    session = _sessions.get(link) or _sessions.setdefault(link, _Session())
    if session.plans_lapse_at <= time.monotonic():
        with connection.wrap_database_errors:
            link.execute(_PLAN_ANEW)
        session.plans_lapse_at = time.monotonic() + KEPT_SECONDS
    if statement not in session.calls:
        name, count = f"statement_{len(session.calls)}", statement.replace("%%", "").count("%s")
        with connection.wrap_database_errors:
            link.execute(f"PREPARE {name} AS {statement % tuple(f'${number + 1}' for number in range(count))}")
        session.calls[statement] = f"EXECUTE {name}({', '.join(['%s'] * count)})" if count else f"EXECUTE {name}"
    return session.calls[statement]
