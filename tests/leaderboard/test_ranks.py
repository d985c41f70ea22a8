import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.db import connection, transaction
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext

from accounts.locking import lock_accounts
from accounts.models import User
from leaderboard import entries, pages, ranks
from leaderboard.entries import Mark
from leaderboard.ladders import Board, Ladder, Period
from leaderboard.models import Entry, RankBlock, Shift
from tests.support.plans import scans

LADDER = Ladder(Board.RATING, Period.ALL, None, bots=False).number


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(ranks, "BLOCK_SIZE", 3)
    monkeypatch.setattr(ranks, "SHIFTS_PER_FOLD", 15)


def make_players(count):
    return User.objects.bulk_create(User(username=f"p{number}") for number in range(count))


def rate(player, value):
    now = datetime.now(UTC)
    entries.offer([Mark(player, Board.RATING, value, None, now)], now)


def assert_exact():
    in_order = list(Entry.objects.order_by("-value", "achieved_at", "player_id"))
    assert [pages.rank_of(entry) for entry in in_order] == list(range(1, len(in_order) + 1))


@pytest.mark.parametrize(("seed", "values"), [(1, 1), (2, 5), (3, 3000)])
def test_ranks_are_exact_however_far_behind_the_folding_is(db, seed, values):
    dice, players = random.Random(seed), make_players(40)
    for _ in range(12):
        for player in dice.sample(players, dice.randrange(30)):
            if dice.random() < 0.25:
                entries.remove(player.id, datetime.now(UTC))
            else:
                rate(player, dice.randrange(values) - 2)
        for _ in range(dice.randrange(4)):
            ranks.fold_ladder(LADDER)
        assert_exact()


def test_blocks_stay_small_and_few(db):
    players = make_players(60)
    for value in (1500, 1600):
        for player in players:
            rate(player, value)
        ranks.fold()
        sizes = list(RankBlock.objects.values_list("size", flat=True))
        assert (sum(sizes), Shift.objects.count()) == (60, 0)
        assert max(sizes) < 6
        assert len(sizes) <= 40


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_ranks_are_exact_while_results_and_folds_run_at_once():
    players = make_players(30)
    for player in players:
        rate(player, 1500)

    def write(dice):
        with transaction.atomic():
            for player in lock_accounts(player.id for player in dice.sample(players, 2)).values():
                rate(player, dice.randrange(20))

    def read(dice):
        # Nobody leaves, so whatever page reaches the end must end at 30.
        key = bytes(Entry.objects.get(player=dice.choice(players)).key)
        rows = pages.after(pages.Cursor(LADDER, key, pages.Horizon(2**62, 0)), 100).rows
        assert not rows or rows[-1].rank == 30

    def repeat(seed, job):
        dice = random.Random(seed)
        try:
            for _ in range(60):
                job(dice)
        finally:
            connection.close()

    jobs = [write, write, write, read, read, *[lambda _: ranks.fold_ladder(LADDER)] * 2]
    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(repeat, range(len(jobs)), jobs))
    assert_exact()
    ranks.fold()
    assert RankBlock.objects.aggregate(total=Sum("size")) == {"total": 30}


@pytest.mark.postgres
def test_a_fold_reads_the_shifts_once_though_postgres_last_saw_none(db):
    def add_shifts():
        Shift.objects.bulk_create(Shift(ladder=LADDER, key=b"k", change=1 - number % 2 * 2) for number in range(3000))

    add_shifts()
    with CaptureQueriesContext(connection) as statements:
        ranks.fold_ladder(LADDER)
    [taking] = [each["sql"] for each in statements if "DELETE FROM leaderboard_shift" in each["sql"]]
    Shift.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE leaderboard_shift")
        add_shifts()
        cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {taking}")
        assert {scan["Actual Loops"] for scan in scans(cursor.fetchone()[0][0]["Plan"])} == {1}
