import asyncio
import os
import shutil
import stat
from urllib.parse import urlsplit

import psycopg

from duel2048.client import Client
from tests.ops.commands import on_postgres, on_sqlite, refusal, succeeds
from tests.ops.history import carry_on, read_history, write_history
from tests.ops.traffic import duels_under_way, each_moves_again
from tools.stack.databases import fresh_database

NO_COUNTDOWN = {"DUEL2048_COUNTDOWN_SECONDS": "0"}


async def present_cursor(url):
    async with Client(url) as reader:
        return await reader.results_cursor()


async def read_results(url, cursor):
    """The duels after a cursor, and the cursor after them."""
    async with Client(url) as reader:
        found = [result async for result in reader.results(after=cursor, wait=False)]
    return [result.duel.id for result in found], found[-1].cursor


async def add_a_result(url):
    async with Client(url) as first, Client(url) as second:
        for player in (first, second):
            await player.guest()
            duel = (await player.enter_queue(mode="mini")).duel
        await asyncio.gather(first.ready(duel.id), second.ready(duel.id))
        return (await first.resign(duel.id)).id


async def check_a_backup_taken_in_play(source, file, target, start_target):
    tokens = await write_history(source)
    before_backup = await present_cursor(source.url)
    kept = await add_a_result(source.url)
    history = read_history(source.url, tokens)
    async with duels_under_way(source.url, 2) as duellists:
        before = [len(duellist.acknowledged) for duellist in duellists]
        await asyncio.to_thread(source.manage, "backup", file)
        await each_moves_again(duellists)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    undone = await add_a_result(source.url)
    duels, after_backup = await read_results(source.url, before_backup)
    assert duels == [kept, undone]

    succeeds("restore", file, env=target)
    assert "already" in refusal("restore", file, env=target)
    restored = start_target(target)
    assert read_history(restored.url, tokens) == history
    for duellist, count in zip(duellists, before, strict=True):
        stored = await duellist.stored_actions(restored.url)
        assert len(stored) >= count
        assert stored == duellist.acknowledged[: len(stored)]
    new = await add_a_result(restored.url)
    assert (await read_results(restored.url, before_backup))[0] == [kept, new]
    assert (await read_results(restored.url, after_backup))[0] == [new]
    await carry_on(restored.url)


async def test_embedded_backup_while_duels_run(make_embedded, tmp_path):
    source, target = make_embedded(NO_COUNTDOWN), on_sqlite(tmp_path / "restored")
    await check_a_backup_taken_in_play(source, tmp_path / "backup", target, make_embedded)


async def test_postgres_backup_while_duels_run(make_cluster, empty_database, tmp_path):
    source, target = make_cluster(NO_COUNTDOWN, servers=1, workers=0), on_postgres(empty_database)
    file = tmp_path / "backup"
    await check_a_backup_taken_in_play(source, file, target, lambda env: make_cluster(env, servers=1, workers=0))
    assert "set DATABASE_URL" in refusal("restore", file, env=on_sqlite(tmp_path / "embedded"))


async def test_moving_to_postgres_keeps_tokens_replays_and_duels(make_embedded, make_cluster, empty_database):
    source = make_embedded(NO_COUNTDOWN)
    tokens = await write_history(source)
    cursor = await present_cursor(source.url)
    unread = await add_a_result(source.url)
    history = read_history(source.url, tokens)
    async with duels_under_way(source.url, 1) as duellists:
        pass
    target = on_postgres(empty_database) | on_sqlite(source.env["DUEL2048_DATA_DIR"])
    assert "a server is using" in refusal("move_to_postgres", env=target)

    source.servers[0].kill()  # so the latest moves are in SQLite's log, and not yet in its main file
    succeeds("move_to_postgres", env=target)
    assert "already has accounts" in refusal("move_to_postgres", env=target)
    moved = make_cluster(target, servers=1, workers=0)
    assert read_history(moved.url, tokens) == history
    for duellist in duellists:
        assert await duellist.stored_actions(moved.url) == duellist.acknowledged
    new = await add_a_result(moved.url)
    assert (await read_results(moved.url, cursor))[0] == [unread, new]
    await carry_on(moved.url)


def test_a_backup_goes_to_the_server_that_the_urls_options_name(empty_database, tmp_path):
    url = urlsplit(empty_database)
    by_options = f"postgres://{url.username}:{url.password}@{url.path}?host={url.hostname}&port={url.port}"
    succeeds("backup", tmp_path / "backup", env=on_postgres(by_options))
    assert url.path[1:].encode() in (tmp_path / "backup").read_bytes()


# As the programs of Postgres 17 and later treat a server up to 16.
NEWER_PROGRAM = """#!/bin/sh
case "$(basename "$0") $*" in
    *--version*) echo "$(basename "$0") (PostgreSQL) 99.0" ;;
    pg_dump*) echo "an archive that older programs cannot read" >&2; exit 1 ;;
    pg_restore*--dbname*) echo 'unrecognized configuration parameter "transaction_timeout"' >&2; exit 1 ;;
    pg_restore*) echo "SET transaction_timeout = 0;"; exec {real} "$@" ;;
    *) exec {real} "$@" ;;
esac
"""


def test_newer_programs_on_the_path_write_no_backup_and_can_restore_one(empty_database, tmp_path):
    for name in ("pg_dump", "pg_restore", "psql"):
        (tmp_path / name).write_text(NEWER_PROGRAM.format(real=shutil.which(name)))
        (tmp_path / name).chmod(0o755)
    path = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    with psycopg.connect(empty_database) as db:
        db.execute("CREATE TABLE kept AS SELECT 2048 AS tile")
    succeeds("backup", tmp_path / "backup", env=on_postgres(empty_database) | path)
    with fresh_database(empty_database) as target, psycopg.connect(target, autocommit=True) as db:
        succeeds("restore", tmp_path / "backup", env=on_postgres(target) | path)
        assert db.execute("SELECT tile FROM kept").fetchall() == [(2048,)]
