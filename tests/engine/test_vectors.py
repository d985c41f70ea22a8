"""The engine against the output of Gabriele Cirulli's original game, kept outside the project."""

import json
from pathlib import Path

import pytest

from duel2048.engine import tiles
from duel2048.engine.board import from_rows, is_stuck, slide
from duel2048.engine.game import new_game, play
from duel2048.engine.rules import usual_rules

VECTORS = Path(__file__).parents[3] / "shared" / "vectors"
pytestmark = pytest.mark.skipif(not VECTORS.is_dir(), reason="the reference vectors are not beside this checkout")


def read(name):
    lines = [json.loads(line) for line in (VECTORS / name).read_text().splitlines()]
    assert lines
    return lines


def test_every_slide():
    for line in read("slides.jsonl"):
        board = from_rows(line["board"])
        assert slide(board, line["action"]) == (from_rows(line["after"]), line["gained"]), line
        assert is_stuck(board) == line["stuck"], line


@pytest.mark.parametrize("name", ["games.jsonl", "sizes.jsonl"])
def test_every_whole_game(name):
    for line in read(name):
        game = new_game(bytes.fromhex(line["seed"]), rules=usual_rules(line.get("size", 4)))
        assert tiles.commitment(game.seed) == line["commitment"]
        assert game.board == from_rows(line["start"])
        for action in line["actions"]:
            if game.status == "paused" and action != "continue":
                game, _ = play(game, "continue")
            game, _ = play(game, action)
        assert (game.moves, game.score, game.board) == (
            line["moves"],
            line["score"],
            from_rows(line["board"]),
        )
