"""This version against what each released version left behind."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest
from packaging.version import Version

from duel2048.version import VERSION
from tests.ops.commands import on_postgres, on_sqlite, succeeds
from tests.ops.history import carry_on, read_history
from tests.upgrade.conftest import COMMITS
from tests.upgrade.keep import KEPT, read_kept
from tools.compatibility import breaking_changes
from tools.stack.programs import ROOT

each_release = pytest.mark.parametrize("version", sorted(folder.name for folder in KEPT.glob("[0-9]*")))

# The server starts at the time of keeping, or it would rightly end and clear what has grown old since.
BACK_THEN = """
import sys, time_machine
sys.path.insert(0, {root!r})
from duel2048.cli import main
from duel2048.common import clock
clock.database_now = clock.now
time_machine.travel({at!r}).start()
sys.exit(main())
"""


def back_then(history):
    return [sys.executable, "-c", BACK_THEN.format(root=str(ROOT), at=history["at"])]


def cut_to(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def restore(version, name, folder, env):
    (folder / name).write_bytes(read_kept(version, name))
    succeeds("restore", folder / name, env=env)
    return json.loads(read_kept(version, "history.json"))


async def check(url, history):
    then = history["replies"]
    assert cut_to(then, read_history(url, history["tokens"], only=then)) == then
    await carry_on(url)


def test_each_release_is_kept_and_this_version_follows_them():
    assert sorted(folder.name for folder in KEPT.iterdir()) == sorted(COMMITS), "see Releasing in docs/contributing.md"
    assert Version(VERSION) > max(map(Version, COMMITS))


@each_release
def test_the_api_breaks_no_client_of(version):
    now = json.loads((ROOT / "docs/openapi.json").read_text())
    assert breaking_changes(json.loads(read_kept(version, "openapi.json")), now) == []


@each_release
async def test_sqlite_migrates_and_reads_back(version, make_embedded, tmp_path):
    env = on_sqlite(tmp_path / "data")
    history = restore(version, "sqlite3", tmp_path, env)
    await check(make_embedded(env, program=back_then(history)).url, history)


@each_release
async def test_postgres_migrates_and_reads_back(version, make_cluster, empty_database, tmp_path):
    env = on_postgres(empty_database)
    history = restore(version, "pgdump", tmp_path, env)
    await check(make_cluster(env, servers=1, workers=0, program=back_then(history)).url, history)


def test_arenas_keep_their_permissions_and_their_seats_in_their_own_app(tmp_path):
    env = on_sqlite(tmp_path / "data")
    restore("0.2.0", "sqlite3", tmp_path, env)
    succeeds("migrate", env=env)
    (file,) = (tmp_path / "data").glob("*.sqlite3")
    with closing(sqlite3.connect(file)) as database:
        permissions = database.execute(
            "SELECT app_label, codename FROM auth_permission JOIN django_content_type t ON t.id = content_type_id"
            " WHERE codename IN ('view_arena', 'view_standing') ORDER BY 1, 2"
        ).fetchall()
        seats, matched = database.execute(
            "SELECT count(*), count(standing.id) FROM duels_seat seat JOIN duels_duel duel ON duel.id = duel_id"
            " LEFT JOIN arenas_standing standing ON standing.id = entry_id AND arena_id = contest_id"
            " WHERE kind = 'arena'"
        ).fetchone()
    assert permissions == [("arenas", "view_arena"), ("arenas", "view_standing"), ("moderation", "view_arena")]
    assert seats == matched > 0
