"""Keeps this version's databases and API description, for every later version to be tested against.

At each release: python -m tools.stack run -- python -m tests.upgrade.keep
"""

import asyncio
import gzip
import json
import os
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime

from duel2048.version import VERSION
from tests.ops.commands import on_postgres, on_sqlite, succeeds
from tests.ops.history import read_history, write_history, write_more_history
from tests.stacks import SETTINGS
from tools.stack import Embedded
from tools.stack.databases import fresh_database
from tools.stack.programs import ROOT
from tools.stack.services import SHARED_POSTGRES

KEPT = ROOT / "tests/upgrade/kept"


def keep(folder):
    with Embedded(env=SETTINGS) as server, fresh_database(os.environ[SHARED_POSTGRES]) as url:
        tokens = asyncio.run(write_history(server))
        asyncio.run(write_more_history(server.url, tokens))
        replies = read_history(server.url, tokens)
        server.servers[0].stop()
        server.manage("backup", "sqlite3")
        succeeds("move_to_postgres", env=on_postgres(url) | on_sqlite(server.env["DUEL2048_DATA_DIR"]))
        succeeds("backup", server.folder / "pgdump", env=on_postgres(url))
        with closing(sqlite3.connect(server.folder / "sqlite3")) as db:
            tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            print("Tables with no row:", *(t for t in tables if not db.execute(f"SELECT 1 FROM {t}").fetchone()))
        history = {"at": datetime.now(UTC).isoformat(), "tokens": tokens, "replies": replies}
        files = {name: (server.folder / name).read_bytes() for name in ("sqlite3", "pgdump")}
    files |= {"history.json": json.dumps(history).encode(), "openapi.json": (ROOT / "docs/openapi.json").read_bytes()}
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


def read_kept(version, name):
    return gzip.decompress((KEPT / version / f"{name}.gz").read_bytes())


if __name__ == "__main__":
    if (KEPT / VERSION).exists():
        sys.exit(f"{VERSION} is kept already, and must not change.")
    keep(KEPT / VERSION)
