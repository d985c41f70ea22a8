from collections import defaultdict
from functools import partial
from statistics import median

from tools.bench import arena_fixtures, fixtures
from tools.bench.rig import Rig, now


async def run(rig: Rig, entrants: int, reads: int) -> None:
    paths: dict[tuple[str, int], str] = {}
    for size in (entrants, 10 * entrants):
        rows = await rig.in_thread(f"Filling an arena of {size:,}", partial(arena_fixtures.fill_arena, size))
        for name, query in {
            "The top page": "",
            "A page near the end": f"cursor={rows[size * 8 // 10].merit:x}",
            "Around the middle player": f"around={rows[size // 2].user.username}",
            "Around the last player": f"around={rows[-1].user.username}",
        }.items():
            paths[name, size] = f"/arenas/{rows[0].arena_id}/standings?{query}"
    await rig.in_thread("Settling the database", fixtures.settle_database)
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    async with rig.timed("reading"):
        for _ in range(reads):  # in turns, so that a slow spell falls on both sizes
            for key, path in paths.items():
                start = now()
                await rig.http.call("GET", path, None, b"")
                times[key].append(now() - start)
    for name in dict.fromkeys(name for name, _ in paths):
        rig.report.heading(name)
        for size in (entrants, 10 * entrants):
            rig.report.times(f"{size:,} players", times[name, size])
        rig.report.at_most("p50, large over small", median(times[name, size]) / median(times[name, entrants]), 1.5, "x")
