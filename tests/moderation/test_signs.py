"""The four signs of cheating, as pure functions."""

import json
import math
from functools import cache
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest

from duel2048.engine.analysis.agreement import agrees
from duel2048.engine.analysis.judging import judge
from duel2048.engine.analysis.luck import luck_by_each_evaluator
from duel2048.engine.analysis.results import Luck, Move, Totals
from duel2048.engine.board import from_rows, legal_slides
from duel2048.engine.game import new_game, play
from duel2048.engine.rules import usual_rules
from duel2048.engine.strategies import choose
from duel2048.engine.tiles import Spawn
from duel2048.moderation.signs import copied, farming
from duel2048.moderation.signs.engine import LEVELS, TO_FLAG, plays_like_a_program
from duel2048.moderation.signs.luck import too_lucky
from tests.support.cheats import SEED, slides_of
from tools.cheats.playing import Circling, Cornering, Mixed, Person, Program, Seer

GOOD = Person("master", 0.2)
RECORDED = Path(__file__).parents[3] / "shared" / "games" / "person.jsonl"


def moves_from(slides, seed=SEED):
    game, moves = new_game(seed), []
    for direction in slides:
        after, step = play(game, direction)
        moves.append(Move(step.seq, game.board, game.score, direction, step.spawn))
        game = after
    return moves


@cache
def moves_of(style, count=300, seed=SEED, lot=0):
    return moves_from(slides_of(style, count, seed, lot), seed)


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("level", ["casual", "strong", "expert", "master"])
def test_each_strategy_agrees_with_itself(level, size):
    dice, game, moves = Random(1), new_game(SEED, rules=usual_rules(size)), []
    for number in range(60):  # most are played by `casual`, to fill the board quickly
        direction = choose(level if number % 5 == 4 else "casual", game.board, dice.choice)
        after, step = play(game, direction)
        moves.append(Move(step.seq, game.board, game.score, direction, step.spawn))
        if (game := after).status != "active":
            break
    assert set(agrees(level, moves[4::5])) == {True}


@pytest.mark.parametrize(
    ("style", "count", "level", "holding"),
    [
        (Program("master"), 300, "master", True),
        (Program("strong"), 300, "strong", True),
        (Program("casual"), 300, "casual", False),
        (Program("master"), 160, "master", False),
        (Mixed(Program("master"), GOOD, from_move=250), 450, "master", False),
    ],
)
def test_a_program_is_found_and_only_a_long_clean_run_holds(style, count, level, holding):
    finding = plays_like_a_program(moves_of(style, count))
    assert (f"“{level}”" in finding.reason, finding.holding) == (True, holding)


@pytest.mark.parametrize("style", [GOOD, Person("strong", 0.2), Person("casual", 0.2), Circling(), Cornering()])
def test_a_person_is_neither_a_program_nor_too_lucky(style):
    assert plays_like_a_program(moves_of(style)) is None
    assert too_lucky([luck_by_each_evaluator(moves_of(style))]) is None


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_with_only_two_slides_is_no_evidence(level):
    nearly_forced = [move for move in moves_of(Cornering()) if len(legal_slides(move.board)) == 2]
    assert nearly_forced
    assert agrees(level, nearly_forced) == []


def most_agreement(moves):
    crowded = [move for move in moves if move.board.count(0) <= 6]  # `expert` is asked about no others
    found = [agrees(level, crowded if level == "expert" else moves) for level in LEVELS]
    return max(sum(agreed) / len(agreed) for agreed in found)


def test_corner_play_agrees_far_less_than_a_person_is_allowed():
    moves = [move for number in range(4) for move in moves_of(Cornering(), seed=bytes([number] * 32))]
    assert most_agreement(moves) < 0.7 < TO_FLAG.person


@pytest.mark.skipif(not RECORDED.exists(), reason="the recorded game is not beside this checkout")
def test_a_recorded_person_raises_nothing():
    moves = [
        Move(seq, from_rows(row["board"]), 0, row["action"], Spawn(**row["spawn"]))
        for seq, row in enumerate(map(json.loads, RECORDED.read_text().splitlines()), start=1)
    ]
    assert (plays_like_a_program(moves), too_lucky([luck_by_each_evaluator(moves)])) == (None, None)
    assert most_agreement(moves) < 0.65


def test_a_short_game_shows_nothing():
    assert [plays_like_a_program(moves_of(Program("master"))[:count]) for count in (0, 100)] == [None, None]


def test_screenings_luck_is_the_analysiss():
    judge(moves_of(GOOD), totals := Totals())
    assert luck_by_each_evaluator(moves_of(GOOD))[0].deviations == pytest.approx(totals.luck.deviations)


def test_seeing_ahead_is_found():
    assert too_lucky([luck_by_each_evaluator(moves_of(Seer(1, by_network=True), 600))]).holding


def test_luck_is_pooled_from_the_game_at_which_it_began():
    slight, plain = [Luck(3 * math.sqrt(50), 50), Luck(0, 50)], [Luck(0, 50), Luck(0, 50)]
    assert too_lucky([slight, slight, *[plain] * 10]) is None
    finding = too_lucky([*[slight] * 4, *[plain] * 10])
    assert ("last 4 duels" in finding.reason, "6.0 standard" in finding.reason, finding.holding) == (True, True, False)
    assert too_lucky([slight] * 8).holding


def test_no_luck_under_one_in_a_million_by_the_normal_curve_holds():
    variances = [0.1 * 2**power for power in range(16)]
    assert [v for v in variances if (found := too_lucky([[Luck(6.4 * math.sqrt(v), v)]])) and found.holding] == []


def test_a_copy_has_the_line_of_its_original_until_it_goes_its_own_way():
    original = moves_of(GOOD)
    copy = moves_from(slides_of(GOOD, 300, lot=1, start=tuple(move.action for move in original[:200])))
    assert copied.line_of(SEED, copy) == copied.line_of(SEED, original) != copied.line_of(SEED, moves_of(GOOD, lot=1))
    assert copied.copies(copy, original).reason.startswith("20")
    assert copied.copies(moves_of(GOOD, lot=1), original) is None


def test_two_who_press_the_keys_in_a_circle_have_copied_nothing():
    seeds = (bytes([number] * 32) for number in range(100))
    moves = next(each for seed in seeds if len(each := moves_of(Circling(), seed=seed)) > copied.SHARED_MOVES)
    assert copied.copies(moves, moves) is None


OTHERS = [uuid4() for _ in range(4)]
WIN = farming.Meeting(OTHERS[0], True, 50, 5000, 1000, False, True, 0.3)
QUIT = {"they_were_stuck": False, "they_played_for": 0.05}


def wins(times=2, **changes):
    return [WIN._replace(opponent=other, **changes) for other in OTHERS] * times


@pytest.mark.parametrize(
    ("meetings", "winners", "flagged"),
    [
        (wins(**QUIT), [], True),
        (wins(**QUIT), OTHERS, True),  # friends who play in earnest against others
        (wins(they_were_stuck=False, they_resigned=True, their_score=6000, they_played_for=0.9), [], True),
        (wins(score=1500), [], True),
        (wins(score=1500), OTHERS, False),  # a weak player among weaker ones
        ([WIN._replace(score=1500)] * 9, [], False),  # two ill-matched friends
        (wins(), [], False),  # a strong player, and newcomers who play to the end
        (wins(1, **QUIT), [], False),
        (wins(**QUIT) + wins(1, won=False), [], False),  # rivals
        (wins(**QUIT) + [WIN._replace(opponent=uuid4()) for _ in range(9)], [], False),
    ],
)
def test_farming(meetings, winners, flagged):
    assert bool(farming.farms(meetings, 3000, winners, "in rated duels")) == flagged


@pytest.mark.parametrize(("usual", "ending"), [(3000, "to 1,000, where 3,000 is usual."), (0, "were 5,000 to 1,000.")])
def test_farming_names_a_usual_score_only_if_there_is_one(usual, ending):
    assert farming.farms(wins(**QUIT), usual, [], "in an arena").reason.endswith(ending)
