from datetime import UTC, datetime

import pytest

from accounts.models import User
from leaderboard import entries, ranks
from leaderboard.entries import Mark
from leaderboard.ladders import Board
from leaderboard.models import RankDrop
from tests.support.boards import finish_solo, walk


@pytest.fixture
def nine(db, clock, monkeypatch):
    """p1 to p9, in that order on the boards of score and rating, in blocks of about two."""
    monkeypatch.setattr(ranks, "BLOCK_SIZE", 2)
    for number in range(1, 10):
        User.objects.create(username=f"p{number}")
        for board in (Board.SCORE, Board.RATING):
            enter(clock, f"p{number}", board, 2000 - 10 * number)
    ranks.fold()


def enter(clock, name, board, value):
    entries.offer([Mark(User.objects.get(username=name), board, value, None, clock.now())], clock.now())


def places(*pages):
    return " ".join(f"{row['rank']}:{row['user']['username']}" for rows in pages for row in rows)


def test_pages_follow_each_other(nine):
    pages = list(walk("/leaderboards/score?limit=3"))
    assert list(map(places, pages)) == ["1:p1 2:p2 3:p3", "4:p4 5:p5 6:p6", "7:p7 8:p8 9:p9"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("around=P5&limit=3", "4:p4 5:p5 6:p6"),
        ("around=p5&limit=4", "3:p3 4:p4 5:p5 6:p6"),
        ("around=p5&limit=1", "5:p5"),
        ("around=p1&limit=3", "1:p1 2:p2 3:p3"),
        ("around=p9&limit=5", "7:p7 8:p8 9:p9"),
        ("around=p5&players=bots", ""),
        ("around=stranger", ""),
    ],
)
def test_around_puts_the_player_in_the_middle(nine, nobody, query, expected):
    assert places(nobody.get(f"/leaderboards/score?{query}")["results"]) == expected


def test_paging_goes_on_from_around(nine):
    assert places(*walk("/leaderboards/score?around=p6&limit=3")) == "5:p5 6:p6 7:p7 8:p8 9:p9"


def test_scores_that_arrive_repeat_nobody_and_move_the_ranks(nine, clock, ada):
    pages = walk("/leaderboards/score?limit=3")
    next(pages)
    finish_solo(ada, 5000)
    enter(clock, "p9", Board.SCORE, 4000)
    assert places(*pages) == "6:p4 7:p5 8:p6 9:p7 10:p8"


def test_a_player_who_falls_from_a_page_already_read_is_not_met_again(nine, clock):
    pages = walk("/leaderboards/rating?limit=3")
    next(pages)
    enter(clock, "p2", Board.RATING, 1945)
    enter(clock, "p8", Board.RATING, 1915)
    assert places(*pages) == "3:p4 4:p5 6:p6 7:p7 8:p8 9:p9"


def test_a_fall_before_the_first_page_hides_nobody(nine, clock):
    enter(clock, "p2", Board.RATING, 1000)
    assert places(*walk("/leaderboards/rating?limit=3")).endswith("8:p9 9:p2")


def test_a_fall_that_commits_after_a_later_one_is_still_noticed(nine, clock):
    in_flight = RankDrop.objects.create(ladder=0, player_id=User.objects.first().id, from_key=b"", at=clock.now()).id
    RankDrop.objects.all().delete()
    enter(clock, "p9", Board.RATING, 1000)
    pages = walk("/leaderboards/rating?limit=3")
    next(pages)
    enter(clock, "p2", Board.RATING, 1500)
    RankDrop.objects.filter(id=RankDrop.objects.latest("id").id).update(id=in_flight)
    assert "p2" not in places(*pages)


def test_a_reader_keeps_the_day_that_they_began_with(nine, clock):
    pages = walk("/leaderboards/score?period=day&limit=6")
    next(pages)
    clock.move_to(datetime(2030, 1, 3, tzinfo=UTC))
    enter(clock, "p1", Board.SCORE, 4)
    assert places(*pages) == "7:p7 8:p8 9:p9"


def test_a_cursor_is_for_its_own_board(nine, nobody):
    link = nobody.get("/leaderboards/score?limit=3")["next"]
    nobody.get(link.replace("score", "rating"), "invalid")
