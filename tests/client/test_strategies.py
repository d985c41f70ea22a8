import random
import statistics

import pytest

from duel2048.client import Board, pacing, strategies
from tools import strength

ONE_WAY_OUT = Board([[2, 4, 8, 16], [4, 8, 16, 32], [8, 16, 32, 64], [0, 0, 0, 0]])


@pytest.mark.parametrize("name", strategies.STRENGTHS)
def test_a_strategy_chooses_a_legal_slide(name):
    assert strategies.STRENGTHS[name](ONE_WAY_OUT) == "down"


def test_looking_ahead_builds_2048_and_each_step_up_scores_more():
    games = [strength.run(strategies.STRENGTHS[name], 0).game for name in ("beginner", "casual", "strong")]
    assert games[0].score < games[1].score < games[2].score
    assert games[2].won


def test_each_level_of_the_house_scores_more_than_the_one_before():
    scores = [strength.run_house(level, 0, "blitz").game.score for level in strategies.STRENGTHS]
    assert scores == sorted(set(scores))


def test_the_expert_avoids_the_slide_that_ends_the_game():
    # Left leaves one cell, and whichever tile lands there, nothing can merge.
    board = Board([[8, 16, 32, 64], [16, 32, 64, 128], [512, 256, 16, 8], [0, 8, 64, 32]])
    assert all(not board.slide("left").board.place(3, 3, tile).legal for tile in (2, 4))
    assert strategies.expert(board) == "down"


def test_the_human_pace_is_uneven_and_about_three_moves_a_second():
    random.seed(0)
    seconds = [pacing.human(ONE_WAY_OUT) for _ in range(1000)]
    assert 2.5 < 1 / statistics.mean(seconds) < 3.5
    assert max(seconds) > 4 * min(seconds)


def test_a_board_refuses_what_is_not_a_direction():
    with pytest.raises(ValueError, match="not one of"):
        ONE_WAY_OUT.slide("north")


@pytest.mark.parametrize(("name", "mode"), [("expert", "mini"), ("casual", "big")])
def test_the_strategies_build_the_goal_on_other_boards(name, mode):
    assert strength.run(strategies.STRENGTHS[name], 0, mode).game.won
