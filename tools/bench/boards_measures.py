"""What `boards` times."""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from uuid import UUID, uuid4

import httpx
from django.db import connection, transaction
from django.test import Client

from accounts.locking import lock_accounts
from accounts.models import User
from duel2048.common import clock
from duel2048.games import store
from leaderboard import pages, ranks, record
from leaderboard.models import Entry
from tools.bench.boards_rows import LADDER, add_history, add_players
from tools.bench.report import Report

SMALL = 1000
READS = 50
RESULTS = 200
MOST_MS = 100
ADMIN_LISTS = [
    "entry/", "entry/?p=40", "entry/?q=p77", "player/", "player/?q=p77", "player/?q=77777",
    "player/?standing=banned", "game/", "game/?q=p77", "game/?standing=hidden", "duel/", "duel/?q=p77",
    "duel/?standing=void", "case/", "case/?state=closed", "case/?source=pace",
    "case/?q=p77", "act/", "act/?act=ban", "act/?q=p77",
]  # fmt: skip


def run(url: str, report: Report, players: int, *, admin: bool) -> None:
    dice, medians = random.Random(2048), []
    with httpx.Client(base_url=url, trust_env=False, timeout=120) as http:
        for first, last in ((1, SMALL), (SMALL + 1, players)):
            add_players(first, last)
            _execute("CHECKPOINT")  # or writing out the load would be timed too
            report.heading(f"{last:,} players")
            medians.append(_time_results(report, dice, last))
            _time_pages(report, http, last)  # with the results' shifts still waiting
            report.times("folding those results into the ranks", [_timed(ranks.fold)])
        report.heading("As the board grows")
        report.note("a solo result, large board over small", f"{medians[1] / medians[0]:.2f} times the p50")
        if admin:
            _time_admin(report, http, players)


def _time_pages(report: Report, http: httpx.Client, players: int) -> None:
    in_order = Entry.objects.filter(ladder=LADDER).order_by("key")
    deep = players * 9 // 10
    cursor = pages.Cursor(LADDER, bytes(in_order.values_list("key", flat=True)[deep - 1]), pages.Horizon.now())
    last = in_order.reverse()[0].player.username
    for name, query in [
        ("the top page", ""),
        (f"the page after rank {deep:,}", f"cursor={cursor}"),
        ("around the last player", f"around={last}"),
    ]:
        read = partial(http.get, f"/api/v1/leaderboards/score?{query}")
        row = read().raise_for_status().json()["results"][-1]
        key = in_order.get(player_id=row["user"]["id"]).key
        report.fault(f"a wrong rank in {name}", row["rank"] != in_order.filter(key__lte=key).count())
        seconds = [_timed(read) for _ in range(READS)]
        report.times(name, seconds)
        report.at_most("  the slowest", max(seconds) * 1000, MOST_MS, " ms")
    report.times("counting the rows instead, in SQL alone", [_timed(in_order.count) for _ in range(3)])


def _time_results(report: Report, dice: random.Random, players: int) -> float:
    """Each beats the player's best, which is the most work. Gives the solo median."""
    solo, duels = [], []
    for number in range(RESULTS):
        ids, now, duel_id = [UUID(int=n + 1) for n in dice.sample(range(players), 2)], clock.now(), uuid4()
        with transaction.atomic():
            pair = list(lock_accounts(ids).values())
            games = [store.new_row(player, bytes(32), now, duel_id) for player in pair]
            games.append(store.new_row(pair[0], bytes(32), now))
            for game in games:
                game.score, game.moves = 100_000 + 4 * number, 4000  # a game with no move enters no board
                game.player.rated_duels = 5
                game.save(force_insert=True)
            solo.append(_timed(partial(record.solo_game, pair[0], games.pop(), first_win=False, now=now)))
            sides = list(zip(pair, games, strict=True))
            duels.append(_timed(partial(record.duel, sides, winner=ids[0], quick=True, rated=True, now=now)))
    report.times("recording a solo result", solo)
    report.times("recording a rated duel", duels)
    return median(solo)


def _time_admin(report: Report, http: httpx.Client, rows: int) -> None:
    moderator, browser = User.objects.create_superuser("bench"), Client()
    add_history(rows, moderator)
    _execute("CHECKPOINT")
    browser.force_login(moderator)
    http.cookies.update({name: cookie.value for name, cookie in browser.cookies.items()})
    report.heading(f"The admin, with {rows:,} rows in each list")
    for page in ADMIN_LISTS:
        read = partial(http.get, f"/admin/moderation/{page}")
        read().raise_for_status()
        report.times(page, [_timed(read) for _ in range(5)])
    export = partial(http.get, "/admin/moderation/entry/export/")
    report.times("the whole board as CSV", [_timed(lambda: export().raise_for_status())])


def _timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
