"""Two accounts export long histories at once, on a throwaway server with Postgres: `python -m tools.long_export`.

By default each has 5,000 games of 1,000 inputs. A replay is fetched meanwhile, to show what the exports cost others.
"""

import argparse
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from typing import NamedTuple

import httpx
import psycopg

from tools.long_game import Database, SoloGame
from tools.stack import Cluster, exit_on_sigterm

INPUTS = 1000
MIB = 2**20
MOST_GROWTH_MIB = 50

_COPY_GAME = """
    WITH copies AS (
        INSERT INTO games_game
        SELECT (jsonb_populate_record(game, jsonb_build_object(
            'id', gen_random_uuid(), 'created_at', created_at - n * interval '1 minute'
        ))).*
        FROM games_game game, generate_series(2, %(count)s) n WHERE id = %(game)s
        RETURNING id
    )
    INSERT INTO games_chunk (game_id, last_seq, inputs)
    SELECT copies.id, last_seq, inputs FROM copies, games_chunk WHERE game_id = %(game)s
"""


class Download(NamedTuple):
    size: int
    games: int
    first_byte_seconds: float
    seconds: float


def make_history(api: httpx.Client, database: Database, games: int) -> str:
    """Sign in a guest with that many copies of one finished game, and give the game's id."""
    api.headers["Authorization"] = f"Bearer {api.post('/auth/guest').raise_for_status().json()['token']}"
    game = SoloGame(api, database, INPUTS)
    api.post(f"/games/{game.id}/end").raise_for_status()
    database.execute(_COPY_GAME, {"game": game.id, "count": games})
    return game.id


def download(api: httpx.Client) -> Download:
    started, size, games, seen, field = time.perf_counter(), 0, 0, b"", b'"times_ms"'
    with api.stream("GET", "/me/export") as reply:
        first_byte = time.perf_counter() - started
        for piece in reply.raise_for_status().iter_bytes():
            seen = seen[1 - len(field) :] + piece
            size, games = size + len(piece), games + seen.count(field)
    return Download(size, games, first_byte, time.perf_counter() - started)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.long_export", description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help=f"of {INPUTS} inputs, for each account (default: 5000)")
    games: int = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    exit_on_sigterm()
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster(servers=1, workers=0, env={"DUEL2048_RATE_LIMITS": "off"}))
        database = stack.enter_context(psycopg.connect(cluster.database_url, autocommit=True))
        watcher, *owners = (
            stack.enter_context(httpx.Client(base_url=f"{cluster.url}/api/v1", timeout=600, trust_env=False))
            for _ in range(3)
        )
        game, _ = (make_history(api, database, games) for api in owners)
        database.execute("ANALYZE")
        (server,) = cluster.servers[0].tree()

        def replay_ms() -> float:
            return watcher.get(f"/games/{game}/replay").raise_for_status().elapsed.total_seconds() * 1000

        idle = [replay_ms() for _ in range(20)]
        before, cpu = server.memory_info().rss, sum(server.cpu_times()[:2])
        pool, busy, peak = stack.enter_context(ThreadPoolExecutor(2)), [replay_ms()], before
        exports = [pool.submit(download, api) for api in owners]
        while wait(exports, timeout=0.2).not_done:
            busy.append(replay_ms())
            peak = max(peak, server.memory_info().rss)
        cpu = sum(server.cpu_times()[:2]) - cpu

    downloads, growth = [export.result() for export in exports], (peak - before) / MIB
    for size, count, first_byte, seconds in downloads:
        print(f"Export: {count} games, {size / MIB:.0f} MiB, from {first_byte:.1f} s to {seconds:.1f} s")
    print(f"Server: {cpu:.1f} s of CPU; its memory grew by {growth:.0f} MiB from {before / MIB:.0f}")
    for when, times in (("before", idle), ("meanwhile", busy)):
        print(f"Replays {when}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, of {len(times)}")
    if growth > MOST_GROWTH_MIB or any(each.games != games for each in downloads):
        print(f"Missed: the targets are every game, and at most {MOST_GROWTH_MIB} MiB more memory.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
