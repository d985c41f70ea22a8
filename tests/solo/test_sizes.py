import json
import random

import pytest

from duel2048 import cli
from duel2048.common.limits import LIMITS
from duel2048.engine.board import DIRECTIONS, SIZES, to_rows
from duel2048.engine.game import UNDO_LIMIT, new_game, play
from duel2048.engine.replay import check
from duel2048.engine.replay_file import replay_from
from duel2048.engine.rules import usual_rules
from duel2048.games import store
from tests.support.scenes import nearly_won, set_board
from tests.support.winning import SEED, send_all

pytestmark = pytest.mark.django_db


@pytest.fixture
def seeded(monkeypatch):
    monkeypatch.setattr(store, "new_seed", lambda: SEED)


@pytest.mark.parametrize("size", SIZES)
def test_a_game_of_any_size_moves_undoes_and_verifies(seeded, ada, size):
    game = ada.post("/games", {"size": size}, expect=201)
    assert game["rules"] == {"size": size, "goal": 256 if size == 3 else 2048, "seconds": None}
    assert [len(row) for row in game["board"]] == [size] * size
    assert ada.send(game, game["legal"][0], "undo")["game"]["board"] == game["board"]
    ada.send(game, *DIRECTIONS)
    ada.post(f"/games/{game['id']}/end")
    replay = ada.get(f"/games/{game['id']}/replay")
    assert (replay["size"], replay["rules"]) == (size, game["rules"])
    assert check(replay_from(replay)) == check(replay_from(ada.get("/me/export")["games"][0])) == []


def test_5000_moves_on_the_largest_board_undo_200_and_verify_offline(seeded, ada, tmp_path):
    dice, model, actions, positions = random.Random(0), new_game(SEED, rules=usual_rules(8)), [], []
    while model.moves < 5000:
        actions.append("continue" if model.status == "paused" else dice.choice(DIRECTIONS))
        model, step = play(model, actions[-1])
        positions += [(model.board, model.score)] * step.moved
    game = send_all(ada, ada.post("/games", {"size": 8}), actions)
    assert (game["moves"], game["won"], game["undos_left"]) == (5000, True, UNDO_LIMIT)
    assert check(replay_from(ada.get(f"/games/{game['id']}/replay"))) == []  # by its spawns, while it goes on

    game = send_all(ada, game, ["undo"] * UNDO_LIMIT)
    board, score = positions[-1 - UNDO_LIMIT]
    assert (tuple(map(tuple, game["board"])), game["score"]) == (to_rows(board), score)
    ada.send(game, "undo", expect="nothing_to_undo")
    ada.post(f"/games/{game['id']}/end")
    (tmp_path / "replay.json").write_text(json.dumps(ada.get(f"/games/{game['id']}/replay")))
    assert cli.main(["verify", str(tmp_path / "replay.json")]) == 0


def test_the_smallest_board_is_won_at_256(ada):
    game = ada.post("/games", {"size": 3})
    set_board(game, nearly_won(game["rules"]))
    after = ada.send(game, "left")["game"]
    assert (after["status"], after["won"], after["best_tile"]) == ("paused", True, 256)


def test_the_most_that_a_game_can_reach_is_stored_and_ranked(ada):
    tiles = 4 * (LIMITS.game_inputs + 2)  # if every new tile were a 4
    tile, score = 1 << tiles.bit_length() - 1, tiles * tiles.bit_length()
    game = ada.post("/games", {"size": 8})
    set_board(game, nearly_won({"size": 8, "goal": tile}), score=score - tile)
    assert ada.send(game, "left")["game"]["best_tile"] == tile > 131072
    ada.post(f"/games/{game['id']}/end")
    assert ada.get("/me")["stats"]["sizes"]["8"] == {"games": 1, "wins": 0, "best_score": score, "best_tile": tile}
    assert ada.get("/leaderboards/score?size=8")["results"][0]["value"] == score


@pytest.mark.parametrize("size", [2, 9, 0, -4, 4.5, True, "big", [4], 10**30])
def test_any_other_size_is_invalid(ada, size):
    assert list(ada.post("/games", {"size": size}, expect="invalid")["errors"]) == ["size"]
    assert list(ada.get(f"/games?size={size}", expect="invalid")["errors"]) == ["size"]


def test_the_list_has_size_4_unless_another_is_asked_for(clock, ada):
    for size in (3, 4, 5):
        ada.post("/games", {"size": size})
        clock.advance(1)
    listed = {query: ada.get(f"/games?{query}")["results"] for query in ("", "finished=false", "size=5", "size=all")}
    assert [[len(game["board"]) for game in games] for games in listed.values()] == [[4], [4], [5], [5, 4, 3]]


def test_replacing_a_game_never_gives_a_size_that_another_client_chose(ada):
    old = ada.post("/games")["id"]
    large = ada.post("/games", {"replace": old, "size": 6})
    assert ada.post("/games", {"replace": old, "size": 6})["id"] == large["id"]
    assert len(ada.post("/games", {"replace": old})["board"]) == 4
