"""Boards of days, weeks and months gone by, and where each begins."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from duel2048.common import days
from duel2048.games.models import Game
from leaderboard import ranks, record
from leaderboard.models import Entry, Result
from tests.support.boards import Moderator, board, finish_solo, walk

pytestmark = pytest.mark.django_db

SUNDAY_NIGHT = datetime(2030, 3, 31, 23, 30, tzinfo=UTC)  # a day, a week and a month end within the hour
PERIODS = ("day", "week", "month")


def boards(day):
    return [board(query=f"period={period}&date={day}") for period in PERIODS]


def test_a_date_gives_the_day_week_or_month_that_holds_it_however_long_ago(clock, ada, bob, cyd):
    for day, player, score in (1, cyd, 300), (25, bob, 200), (31, ada, 100):
        clock.move_to(SUNDAY_NIGHT.replace(day=day))
        finish_solo(player, score)
    clock.advance(3600)
    finish_solo(ada, 900)
    assert board(query="period=month") == [("ada", 900)]
    clock.advance(800 * 24 * 3600)
    ranks.fold()
    ranks.prune()
    march = [("cyd", 300), ("bob", 200), ("ada", 100)]
    assert boards("2030-03-31") == [march[2:], march[1:], march]
    assert boards("2030-03-24") == [[], [], march]
    assert boards("0001-01-01") == boards("9999-12-31") == [[], [], []]
    pages = walk("/leaderboards/score?period=month&date=2030-03-09&limit=1")
    assert [row["rank"] for page in pages for row in page] == [1, 2, 3]


def test_a_cursor_is_for_its_own_date(clock, ada, bob):
    finish_solo(ada, 100), finish_solo(bob, 200)
    link = ada.get("/leaderboards/score?period=month&date=2030-01-02&limit=1")["next"]
    for other in "2031-01-02", "0001-01-01":
        ada.get(link.replace("2030-01-02", other), "invalid")


def test_a_later_act_corrects_a_past_board_and_so_does_its_reversal(clock, ada, bob):
    finish_solo(ada, 100), finish_solo(bob, 200)
    best = finish_solo(ada, 300)
    clock.advance(100 * 24 * 3600)
    moderator = Moderator()
    for act, target, rows in (
        ("hide", best["id"], [("bob", 200), ("ada", 100)]),
        ("ban", bob.id, [("ada", 100)]),
        ("restore", best["id"], [("ada", 300)]),
        ("unban", bob.id, [("ada", 300), ("bob", 200)]),
        ("mark_bot", ada.id, [("bob", 200)]),
    ):
        moderator.do(act, target)
        assert boards("2030-01-02") == [rows] * 3
    assert board(query="period=week&date=2030-01-02&players=bots") == [("ada", 300)]


def test_a_player_of_many_years_is_corrected_whole(clock, ada):
    game = finish_solo(ada, 100, undos=1)
    earlier = [clock.now() - timedelta(days) for days in range(1, 2100)]
    same = {"player": ada.user, "game_id": game["id"], "board": "score", "value": 50}
    Result.objects.bulk_create(Result(**same, achieved_at=at, day=at.date()) for at in earlier)
    record.player_changed(ada.user, clock.now())
    assert boards(earlier[-1].date()) == [[("ada", 50)]] * 3
    Moderator().do("hide", game["id"])
    assert not Entry.objects.exists()


def test_boards_turn_in_the_hosts_zone_and_keep_their_rows_when_it_changes(clock, settings, ada, bob):
    clock.move_to(SUNDAY_NIGHT)
    finish_solo(ada, 100)
    settings.DAY_ZONE = ZoneInfo("Europe/Berlin")
    finish_solo(bob, 200)
    settings.DAY_ZONE = ZoneInfo("America/Lima")
    for player in ada, bob:
        record.player_changed(player.user, clock.now())
    assert (boards("2030-03-31"), boards("2030-04-01")) == ([[("ada", 100)]] * 3, [[("bob", 200)]] * 3)
    clock.advance(3600)
    assert board(query="period=month") == [("bob", 200)]


def test_a_change_of_zone_westward_reopens_no_board(clock, settings, ada, bob, cyd):
    clock.move_to(SUNDAY_NIGHT)
    finish_solo(ada, 100)
    clock.advance(3600)
    finish_solo(bob, 200)
    settings.DAY_ZONE = ZoneInfo("America/Los_Angeles")  # where it is still Sunday
    finish_solo(ada, 900)
    sides = [(player.user, Game.objects.get(id=finish_solo(player, 8)["id"])) for player in (bob, cyd)]
    record.duel(sides, winner=None, quick=True, rated=False, now=clock.now())
    assert boards("2030-03-31") == [[("ada", 100)]] * 3
    assert board("duel-score", "period=day&date=2030-03-31") == []
    assert len(board("duel-score", "period=day")) == 2
    monday = [("ada", 900), ("bob", 200), ("cyd", 8)]
    for hours, today in (0, monday), (30, monday), (1, []):
        clock.advance(hours * 3600)
        assert board(query="period=day") == today


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("America/Los_Angeles", date(2024, 3, 10), 23),
        ("America/Los_Angeles", date(2024, 11, 3), 25),
        ("America/Santiago", date(2024, 9, 8), 23),  # it has no midnight
        ("America/Santiago", date(2024, 4, 6), 25),
        ("America/Havana", date(2024, 11, 3), 25),  # it has two
        ("Australia/Lord_Howe", date(2024, 10, 6), 23.5),
    ],
)
def test_a_day_runs_from_its_first_moment_to_the_next_days(settings, zone, day, hours):
    settings.DAY_ZONE = ZoneInfo(zone)
    start, end = days.start_of(day), days.start_of(day + timedelta(1))
    moments = [edge - timedelta(microseconds=early) for edge in (start, end) for early in (1, 0)]
    assert [(days.day_of(moment) - day).days for moment in moments] == [-1, 0, 0, 1]
    assert end - start == timedelta(hours=hours)


def test_a_row_of_score_has_the_undos_of_its_game(clock, ada, bob):
    finish_solo(ada, 100, undos=3), finish_solo(bob, 50)
    hidden = finish_solo(ada, 900, undos=7)
    Moderator().do("hide", hidden["id"])
    read = ("score", "score?period=month", "score-no-undo")
    undos = [[row["undos"] for row in ada.get(f"/leaderboards/{name}")["results"]] for name in read]
    assert undos == [[3, 0], [3, 0], [None]]
