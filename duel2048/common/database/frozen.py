"""Ends the transactions of a frozen server or worker, once somebody waits for one of its locks.

Postgres's own timeout cannot be this short. It would take any pause for a freeze, and would start again for each
frozen thread that was waiting for the lock.
"""

import asyncio
import contextlib
import logging
from typing import NoReturn

from django.conf import settings

from duel2048.common.database import sessions
from duel2048.common.database.postgres import POSTGRES_DOWN, AsyncPostgres

LOOK_EVERY_SECONDS = 0.25  # looking is also how a live server keeps from being silent
SILENT_SECONDS = 1.5
# A worker that has waited long for a lock was silent too, and needs a moment to use it.
GRACE_SECONDS = 0.2

# PgBouncer lends a server's idle sessions to other clients, under their names. So behind it, a server leaves a sign
# of life in a table. A worker needs none: each of its processes has one thread, whose session is the one with the lock.
_SHOW_LIFE = """
    WITH forgotten AS (
        DELETE FROM common_heartbeat WHERE starts_with(name, %s) AND beat_at < now() - interval '1 day'
    )
    INSERT INTO common_heartbeat (name, beat_at)
    SELECT split_part(current_setting('application_name'), ' ', 1), now()
    FROM set_config('synchronous_commit', 'off', true)
    ON CONFLICT (name) DO UPDATE SET beat_at = excluded.beat_at RETURNING name
"""
# Only the login's own role may see and end its sessions, so any role that it has assumed is dropped first.
_END_FROZEN = """
    WITH session AS (
        SELECT * FROM pg_stat_activity
        WHERE (SELECT set_config('role', 'none', true)) = 'none'
        AND datname = current_database() AND usename = session_user
    ), blocker AS (
        SELECT unnest(pg_blocking_pids(pid)) AS pid FROM session WHERE wait_event_type = 'Lock'
    ), alive AS (
        SELECT name FROM common_heartbeat WHERE beat_at > now() - make_interval(secs => %s)
    ), frozen AS (
        SELECT application_name FROM session
        WHERE starts_with(application_name, %s) AND split_part(application_name, ' ', 1) NOT IN (SELECT name FROM alive)
        GROUP BY application_name
        HAVING max(query_start) < now() - make_interval(secs => %s) AND bool_or(
            wait_event_type = 'Client' AND state_change < now() - make_interval(secs => %s)
            AND pid IN (SELECT pid FROM blocker)
        )
    )
    SELECT application_name, count(pg_terminate_backend(pid)) FROM session
    WHERE xact_start IS NOT NULL AND application_name IN (SELECT application_name FROM frozen)
    GROUP BY application_name
"""

logger = logging.getLogger(__name__)


async def keep_ending() -> NoReturn:
    postgres = AsyncPostgres()
    try:
        while True:
            with contextlib.suppress(*POSTGRES_DOWN):  # the watchdog reports that
                await end_transactions(postgres)
            await asyncio.sleep(LOOK_EVERY_SECONDS)
    finally:
        await postgres.close()


async def end_transactions(postgres: AsyncPostgres) -> None:
    if settings.PGBOUNCER:
        await postgres.fetch(_SHOW_LIFE, [sessions.NAMES_BEGIN])
    values = [SILENT_SECONDS, sessions.NAMES_BEGIN, SILENT_SECONDS, GRACE_SECONDS]
    for name, count in await postgres.fetch(_END_FROZEN, values):
        logger.warning("Ended %d transactions of %s, which held locks and had gone silent.", count, name)
