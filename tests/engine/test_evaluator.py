"""The evaluator's array code against the engine's own rules, and its shipped weights."""

import random
import subprocess
import sys
from hashlib import sha256

import pytest

from duel2048.engine import search
from duel2048.engine.analysis.models import model_for
from duel2048.engine.board import DIRECTIONS, SIZES, from_rows, is_stuck, legal_slides, slide, to_rows
from duel2048.engine.evaluator.batches import batch_of, each_tile, slide_each_way, with_tiles
from duel2048.engine.evaluator.heuristic import Heuristic
from duel2048.engine.evaluator.lookahead import evaluate, evaluator_for, reply_values, slide_values
from duel2048.engine.evaluator.patterns import PATTERNS
from duel2048.engine.game import new_game, play
from duel2048.engine.rules import usual_rules
from duel2048.engine.strategies import choose


def boards_of(size, count=60):
    lots = random.Random(size)
    return [
        bytes(lots.randint(1, highest) * (lots.random() < full) for _ in range(size * size))
        for full, highest in ((lots.choice([0.3, 0.8, 1]), lots.choice([3, 10, 16])) for _ in range(count))
    ]


@pytest.mark.parametrize("size", SIZES)
def test_slides_are_the_engines(size):
    boards = boards_of(size)
    found = slide_each_way(batch_of(boards))
    assert found.legal.tolist() == [[way in legal_slides(board) for board in boards] for way in DIRECTIONS]
    wanted = [slide(board, way) for way in DIRECTIONS for board in boards if way in legal_slides(board)]
    assert [(found.boards[:, :, n].tobytes(), gained) for n, gained in enumerate(found.gained)] == wanted


@pytest.mark.parametrize("size", SIZES)
def test_the_heuristic_is_the_searchs(size):
    boards = boards_of(size)
    assert Heuristic().worth(batch_of(boards)).tolist() == pytest.approx(list(map(search.worth, boards)), abs=0.1)


@pytest.mark.parametrize("power", [31, 32, 65])
def test_the_heuristic_holds_for_the_largest_tiles(power):
    board = bytes([0, power, 1, power] * 16)
    assert Heuristic().worth(batch_of([board])).tolist() == pytest.approx([search.worth(board)], abs=0.1)


@pytest.mark.parametrize("size", PATTERNS)
@pytest.mark.parametrize("depth", [1, 2])
def test_looking_ahead_is_the_mean_of_the_best_replies(size, depth):
    for board in boards_of(size, 4):
        for way, value in evaluate(board, depth).items():
            slid, gained = slide(board, way)
            replies = [
                chance * max(evaluate(slid[:cell] + tile + slid[cell + 1 :], depth - 1).values(), default=0)
                for cell in range(len(slid))
                if not slid[cell]
                for tile, chance in ((b"\1", 0.9), (b"\2", 0.1))
            ]
            assert value == pytest.approx(gained + sum(replies) / slid.count(0), abs=0.01)


@pytest.mark.parametrize("size", SIZES)
def test_a_tile_has_the_best_reply_of_its_own_board_wherever_in_a_gap_it_comes(size):
    evaluator, boards = evaluator_for(size), batch_of(boards_of(size))
    tiles = each_tile(boards)
    one_by_one = slide_values(evaluator, with_tiles(boards, tiles.origin, tiles.cell, tiles.power), depth=0)
    assert reply_values(evaluator, boards, tiles).tolist() == one_by_one.max(axis=0).tolist()


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_turned_board_is_worth_the_same(size):
    turned_way = {"up": "right", "right": "down", "down": "left", "left": "up"}
    for board in boards_of(size, 10):
        turned = from_rows(list(zip(*reversed(to_rows(board)), strict=True)))
        assert evaluate(turned) == pytest.approx({turned_way[way]: value for way, value in evaluate(board).items()})


def test_a_stuck_board_has_no_values_and_a_depth_has_a_limit():
    stuck = from_rows([[2, 4, 2], [4, 2, 4], [2, 4, 2]])
    assert is_stuck(stuck)
    assert [evaluate(stuck, depth) for depth in range(3)] == [{}] * 3
    with pytest.raises(ValueError, match="0 to 2"):
        evaluate(stuck, 3)


@pytest.mark.parametrize("size", PATTERNS)
def test_master_builds_the_goal(size):
    game, lots = new_game(bytes(32), in_duel=True, rules=usual_rules(size)), random.Random(0)
    while game.status == "active":
        game = play(game, choose("master", game.board, lots.choice))[0]
    assert game.won


def test_new_weights_get_a_new_name():
    """Analyses are stored by their model's name, so one name must never stand for two networks."""
    found = {model_for(size).name: sha256(PATTERNS[size].path.read_bytes()).hexdigest()[:16] for size in PATTERNS}
    assert found == {"ntuple-3x3-1": "52cfe06fd70ddd25", "ntuple-4x4-1": "d299f060138e99b4"}
    assert sum(patterns.path.stat().st_size for patterns in PATTERNS.values()) <= 5_000_000


def test_a_process_that_needs_no_evaluator_loads_none():
    program = """
import sys, django
django.setup()
import duel2048.asgi, duel2048.client, duel2048.routes, duel2048.schedule, duel2048.verify
from duel2048.engine.strategies import choose
choose("expert", bytes([1, 1] + [0] * 14))
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
