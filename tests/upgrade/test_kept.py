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


def differences(old, new, path=""):
    """Each value of `old` that `new` has lost or changed. Fields that have been added since do not count."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [found for key in old for found in differences(old[key], new.get(key, "(gone)"), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [found for n in range(len(old)) for found in differences(old[n], new[n], f"{path}[{n}]")]
    return [] if old == new else [f"{path}: {old!r} is now {new!r}"]


def restore(version, name, folder, env):
    (folder / name).write_bytes(read_kept(version, name))
    succeeds("restore", folder / name, env=env)
    return json.loads(read_kept(version, "history.json"))


def with_intended_changes(replies):
    """Bob is a moderator, whose token gains a scope. His one solo game is hidden, and so leaves his statistics."""
    for name in replies.keys() & {"bob /me", "bob /me/export", "app /me"}:
        stats = replies[name]["stats"]
        stats.update(games=0, best_score=0, best_tile=0)
        stats.get("sizes", {}).pop("4", None)
    replies["bob /me/export"]["tokens"][0].get("scopes", []).append("moderate")
    return replies


async def check(url, history):
    then = with_intended_changes(history["replies"])
    changed = differences(then, read_history(url, history["tokens"], only=then))
    assert not changed, "\n".join(changed)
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


def test_arenas_keep_their_permissions_seats_points_and_nicknames(tmp_path):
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
        paid_as_before = database.execute(
            "SELECT DISTINCT finished_at <= all_paid_until FROM duels_duel"
            " JOIN arenas_arena arena ON arena.id = contest_id WHERE finished_at IS NOT NULL"
        ).fetchall()
        nicknames = database.execute("SELECT DISTINCT nickname, nickname_given, outline FROM arenas_standing")
        assert (paid_as_before, set(nicknames)) == ([(True,)], {("Dee", "Dee", "dee"), ("", "", "")})
    assert permissions == [("arenas", "view_arena"), ("arenas", "view_standing"), ("moderation", "view_arena")]
    assert seats == matched > 0
