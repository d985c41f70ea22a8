"""The boards and statistics of each size and mode."""

from datetime import date
from itertools import product

import pytest
from django.db.models import TextChoices

from duel2048.engine.board import SIZES
from leaderboard import ladders
from leaderboard.models import SizeStats
from tests.support.boards import Moderator, board, finish_solo, win_solo

pytestmark = pytest.mark.django_db


def test_there_is_room_for_many_more_boards_and_variants(monkeypatch):
    many = TextChoices("Board", {f"B{n}": f"b{n}" for n in range(40)} | {"DAILY": "daily"})
    monkeypatch.setattr(ladders, "Board", many)
    numbers = [
        ladders.Ladder.on(date(2029, 1, 1), board, period, bots=bots, variant=variant).number
        for board, period, bots, variant in product(many, ladders.Period, (False, True), range(40))
    ]
    assert len(set(numbers)) == len(numbers)


@pytest.mark.parametrize("period", ["all", "month", "week", "day"])
def test_each_size_has_boards_of_its_own(clock, ada, period):
    for size in SIZES:
        win_solo(ada, score=size * 1000, moves=size * 100, size=size)
    for name, unit in (("score", 1000), ("score-no-undo", 1000), ("fewest-moves", 100)):
        assert board(name, f"period={period}") == [("ada", 4 * unit)]
        assert [board(name, f"period={period}&size={size}") for size in SIZES] == [
            [("ada", size * unit)] for size in SIZES
        ]


def test_hiding_a_game_brings_up_the_next_best_of_its_own_size(ada):
    finish_solo(ada, 500)
    finish_solo(ada, 100, size=5)
    Moderator().do("hide", finish_solo(ada, 900, size=5)["id"])
    assert (board(), board(query="size=5")) == ([("ada", 500)], [("ada", 100)])


def test_a_cursor_belongs_to_its_size(nobody, ada, bob):
    for player in (ada, bob):
        finish_solo(player, 100, size=5)
    onward = nobody.get("/leaderboards/score?size=5&limit=1")["next"]
    assert len(nobody.get(onward)["results"]) == 1
    nobody.get(onward.replace("size=5", "size=6"), expect="invalid")


@pytest.mark.parametrize(
    ("path", "field"),
    [("score?size=9", "size"), ("score?mode=mini", "mode"), ("duel-score?size=5", "size"), ("rating?mode=big", "mode")],
)
def test_a_board_that_is_not_kept_is_invalid(nobody, path, field):
    assert list(nobody.get(f"/leaderboards/{path}", expect="invalid")["errors"]) == [field]


def test_a_profile_counts_each_size_apart_until_it_is_deleted(new_player):
    guest = new_player(guest=True)
    assert guest.get("/me")["stats"]["sizes"] == {}
    win_solo(guest, score=3000, size=3)
    finish_solo(guest, 40, size=3)
    finish_solo(guest, 500)
    under_way = guest.post("/games", {"size": 6})
    under_way = guest.send(under_way, under_way["legal"][0])["game"]
    stats = guest.get("/me")["stats"]
    assert (stats["games"], stats["wins"], stats["best_score"]) == (1, 0, 500)
    assert stats["sizes"] == {
        "3": {"games": 2, "wins": 1, "best_score": 3000, "best_tile": 256},
        "4": {name: stats[name] for name in ("games", "wins", "best_score", "best_tile")},
        "6": {"games": 0, "wins": 0, "best_score": under_way["score"], "best_tile": under_way["best_tile"]},
    }
    assert {(result["size"], result["mode"]) for result in guest.get("/me/export")["results"]} == {(3, None), (4, None)}
    guest.delete("/me")
    assert (SizeStats.objects.count(), board(query="size=3")) == (0, [])


def test_adopting_a_guest_carries_the_boards_and_statistics_of_every_size(ada, new_player):
    guest = new_player(guest=True)
    finish_solo(ada, 9000, size=3)
    for size in SIZES:
        win_solo(guest, score=size * 1000, size=size)
    theirs = guest.get("/me")["stats"]["sizes"]
    sizes = ada.post("/me/adopt", {"guest_token": guest.token})["stats"]["sizes"]
    assert sizes == theirs | {"3": {"games": 2, "wins": 1, "best_score": 9000, "best_tile": 256}}
    assert [board(query=f"size={size}") for size in SIZES] == [
        [("ada", score)] for score in (9000, 4000, 5000, 6000, 7000, 8000)
    ]
    assert len(ada.get("/games?size=all")["results"]) == 7
    assert not SizeStats.objects.filter(player=guest.user).exists()
