"""The clock of a running server's duel. A test plays a long duel at its own speed, and then lets the time run out."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import psycopg

# Longer than a sweep's period, so that the duel usually ends by its timer, as one of full length does.
LAST_SECONDS = 1.5


@contextmanager
def database_of(env):
    """Runs SQL, with `?` for values, in one transaction on the data of a deployment that has this environment."""
    url = env.get("DATABASE_URL")
    database = psycopg.connect(url) if url else sqlite3.connect(f"{env['DUEL2048_DATA_DIR']}/duel2048.sqlite3", 60)
    with closing(database):
        yield lambda sql, *values: database.execute(sql.replace("?", "%s") if url else sql, values)
        database.commit()


def run_out(env, *duel_ids):
    """Leaves these active duels a moment more. No server is told, so each must end them by its usual means."""
    end = (datetime.now(UTC) + timedelta(seconds=LAST_SECONDS)).isoformat(" ", "milliseconds")
    if "DATABASE_URL" not in env:
        end = end.removesuffix("+00:00")
    for duel_id in duel_ids:
        key = duel_id.replace("-", "")
        with database_of(env) as run:
            changed = run(
                "UPDATE duels_duel SET ends_at = ?, due_at = ? WHERE id = ? AND status = 'active'", end, end, key
            )
            assert changed.rowcount, f"Duel {duel_id} is not active."
            run("UPDATE games_game SET ends_at = ? WHERE duel_id = ?", end, key)
