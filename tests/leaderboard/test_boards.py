from datetime import UTC, datetime

import pytest

from tests.support.boards import board, finish_duel, finish_solo, win_solo
from tests.support.scenes import NEARLY_WON, set_board

pytestmark = pytest.mark.usefixtures("clock")


def test_a_row_links_to_its_replay(ada, nobody):
    game = win_solo(ada, 20_000)
    assert nobody.get("/leaderboards/score") == {
        "results": [
            {
                "rank": 1,
                "user": nobody.get(f"/games/{game['id']}/replay")["player"],
                "value": 20_000,
                "game": game["id"],
                "achieved_at": "2030-01-02T12:00:00.000Z",
                "undos": 0,
            }
        ],
        "next": None,
    }


def test_a_player_has_one_row_their_best(ada, bob):
    for player, score in [(ada, 100), (bob, 200), (ada, 300), (ada, 40)]:
        finish_solo(player, score)
    assert board() == [("ada", 300), ("bob", 200)]


def test_the_earlier_of_two_equal_values_is_ahead(ada, bob, cyd, clock):
    for player in (cyd, ada, bob, cyd):
        finish_solo(player, 100)
        clock.advance(0.001)
    assert [name for name, _ in board()] == ["cyd", "ada", "bob"]


def test_a_score_of_0_is_not_entered(ada, bob, clock):
    finish_solo(ada, 0)
    finish_duel(clock, ada, bob, (8, 0))
    assert (board(), board("duel-score")) == ([], [("ada", 8)])


def test_fewest_moves_counts_down_and_only_wins(ada, bob, cyd):
    for player, moves in [(ada, 990), (bob, 950), (bob, 1200)]:
        win_solo(player, moves=moves)
    finish_solo(cyd, 100, moves=20)
    assert board("fewest-moves") == [("bob", 950), ("ada", 990)]


def test_an_undo_keeps_a_game_off_two_boards(ada):
    win_solo(ada, 20_000, undos=1)
    assert (board(), board("score-no-undo"), board("fewest-moves")) == ([("ada", 20_000)], [], [])


def test_an_undo_after_the_win_leaves_what_the_win_entered(ada):
    game = win_solo(ada, 20_000, moves=970)
    set_board(game, NEARLY_WON, score=30_000, undos=1)
    ada.post(f"/games/{game['id']}/end")
    assert board() == [("ada", 30_000)]
    assert (board("score-no-undo"), board("fewest-moves")) == ([("ada", 20_000)], [("ada", 970)])


def test_only_quick_duels_are_entered(ada, bob, clock):
    finish_duel(clock, ada, bob, (900, 800), invited=True)
    finish_duel(clock, ada, bob, (100, 200))
    assert (board("duel-score"), board()) == ([("bob", 200), ("ada", 100)], [])


def test_bots_have_boards_of_their_own(new_player):
    finish_solo(new_player("hal", bot=True), 900)
    finish_solo(new_player("visitor", guest=True), 100)
    assert (board(), board(query="players=bots")) == ([("visitor", 100)], [("hal", 900)])


def test_days_and_weeks_turn_at_midnight_in_utc(ada, bob, cyd, clock):
    clock.move_to(datetime(2030, 1, 6, 23, 59, 59, 999_000, tzinfo=UTC))  # a Sunday
    finish_solo(ada, 300)
    clock.advance(0.001)
    finish_solo(bob, 200)
    clock.advance(24 * 3600)
    finish_solo(ada, 100)
    assert board() == [("ada", 300), ("bob", 200)]
    assert board(query="period=week") == [("bob", 200), ("ada", 100)]
    assert board(query="period=day") == [("ada", 100)]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("chess", "not_found"),
        ("rating?period=week", "invalid"),
        ("score?period=year", "invalid"),
        ("score?players=cats", "invalid"),
        ("score?limit=101", "invalid"),
        ("score?around=%00", "invalid"),
        ("score?cursor=zz", "invalid"),
        ("score?cursor=00", "invalid"),
        ("score?cursor=" + "ff" * 52, "invalid"),
    ],
)
def test_a_bad_question_is_refused(nobody, path, code):
    nobody.get(f"/leaderboards/{path}", code)


def test_a_win_counts_at_once_and_its_game_only_once(ada):
    game = win_solo(ada, 20_000)
    at_win = ada.get("/me")["stats"]
    ada.post(f"/games/{game['id']}/end")
    assert at_win == ada.get("/me")["stats"]
    assert [at_win[name] for name in ("games", "wins", "best_score", "best_tile")] == [1, 1, 20_000, 2048]


def test_the_best_score_and_tile_include_games_under_way(ada):
    finish_solo(ada, 100)
    set_board(ada.post("/games"), NEARLY_WON, score=18_000, moves=900)
    stats = ada.get("/me")["stats"]
    assert [stats[name] for name in ("games", "wins", "best_score", "best_tile")] == [1, 0, 18_000, 1024]


def test_duels_are_counted_apart_from_solo_games(ada, bob, clock):
    for scores in [(8, 4), (8, 4), (4, 8), (4, 4)]:
        finish_duel(clock, ada, bob, scores, invited=True)
    solo = {"games": 0, "wins": 0, "best_score": 0, "best_tile": 0}
    assert ada.get("/me")["stats"] == solo | {
        "duels": 4,
        "duel_wins": 2,
        "duel_losses": 1,
        "duel_draws": 1,
        "sizes": {},
        "daily_streak": 0,
    }
