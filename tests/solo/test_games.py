"""Starting, listing, resuming and ending solo games, and what a win does."""

import msgspec
import pytest

from duel2048.common.limits import LIMITS
from duel2048.play import rules
from tests.support.players import Player
from tests.support.scenes import NEARLY_STUCK, NEARLY_WON, set_board
from tests.support.winning import send_all, start_on, winning_slides, won_game


def ids(player, query=""):
    return [game["id"] for game in player.get(f"/games{query}")["results"]]


def test_a_game_is_resumed_on_another_device(ada):
    game = send_all(ada, start_on(ada), winning_slides()[:10])
    phone = Player(ada.user)
    assert phone.get("/games?finished=false")["results"] == [game]
    assert phone.send(game, "undo")["game"]["moves"] == 11


def test_games_are_listed_newest_first_and_only_to_their_player(clock, ada, bob):
    old = ada.post("/games")["id"]
    clock.advance(1)
    new = ada.post("/games")["id"]
    ada.post(f"/games/{old}/end")
    assert (ids(ada), ids(ada, "?finished=false"), ids(ada, "?finished=true")) == ([new, old], [new], [old])
    assert ids(bob) == []


def test_anothers_game_is_private_until_it_is_over(ada, bob, nobody):
    game = ada.post("/games")
    bob.get(f"/games/{game['id']}", expect="forbidden")
    bob.send(game, "left", seq=1, expect="forbidden")
    bob.post(f"/games/{game['id']}/end", expect="forbidden")
    bob.post("/games", {"replace": game["id"]}, expect="forbidden")
    assert ada.post(f"/games/{game['id']}/end") == nobody.get(f"/games/{game['id']}")


def test_ending_counts_the_score_once(ada):
    game = send_all(ada, start_on(ada), winning_slides()[:20])
    ended = ada.post(f"/games/{game['id']}/end")
    assert (ended["result"], ended["legal"], ended["undos_left"]) == ("abandoned", [], 0)
    assert ada.post(f"/games/{game['id']}/end") == ended
    stats = ada.get("/me")["stats"]
    assert (stats["games"], stats["wins"], stats["best_score"]) == (1, 0, game["score"])


def test_replace_works_at_the_limit_and_gives_one_new_game(ada):
    game, *_ = (ada.post("/games") for _ in range(LIMITS.unfinished_games))
    ada.post("/games", expect="limit_reached")
    new = ada.post("/games", {"replace": game["id"]}, expect=201)
    assert ada.post("/games", {"replace": game["id"]}, expect=201) == new
    assert ids(ada, "?finished=true") == [game["id"]]


def test_time_counts_each_gap_up_to_a_minute(clock, ada):
    game, elapsed = start_on(ada), []
    for gap, action in zip([5, 2, 3600, 1], winning_slides(), strict=False):
        clock.advance(gap)
        game = ada.send(game, action)["game"]
        elapsed.append(game["elapsed_ms"])
    assert elapsed == [0, 2000, 62_000, 63_000]
    ada.post(f"/games/{game['id']}/end")
    assert ada.get(f"/games/{game['id']}/replay")["times_ms"] == [5000, 7000, 3_607_000, 3_608_000]


def test_the_win_is_saved_at_once(ada, nobody):
    game = won_game(ada)
    assert (game["status"], game["won"], game["seed"]) == ("paused", True, None)
    stats = nobody.get("/users/ada")["stats"]
    assert (stats["games"], stats["wins"], stats["best_tile"], stats["best_score"]) == (
        1,
        1,
        2048,
        game["score"],
    )
    replay = nobody.get(f"/games/{game['id']}/replay")
    assert (replay["seed"], len(replay["spawns"])) == (None, game["seq"] + 2)


@pytest.fixture
def paused(ada):
    game = ada.post("/games")
    set_board(game, NEARLY_WON)
    return ada.send(game, "left")["game"]


def test_only_continue_unpauses(ada, paused):
    ada.send(paused, "right", expect="paused")
    ada.send(paused, "undo", expect="paused")
    assert ada.send(paused, "continue", "right")["game"]["status"] == "active"


def test_a_new_game_after_a_win_keeps_the_win(ada, paused):
    ada.post("/games", {"replace": paused["id"]})
    assert ada.get(f"/games/{paused['id']}")["result"] == "won"
    assert ada.get("/me")["stats"]["wins"] == 1


def test_undoing_the_win_keeps_it_and_it_never_pauses_again(ada):
    game = won_game(ada)
    undone = ada.send(game, "continue", "undo")["game"]
    assert (undone["won"], undone["best_tile"]) == (True, 1024)
    again = ada.send(game, winning_slides()[-1])["game"]
    assert (again["status"], again["best_tile"]) == ("active", 2048)
    assert ada.get("/me")["stats"]["wins"] == 1


def test_a_stuck_board_after_a_win_is_not_a_loss(ada, paused):
    set_board(paused, NEARLY_STUCK)
    assert ada.send(paused, "continue", "left")["game"]["result"] == "won"
    stats = ada.get("/me")["stats"]
    assert (stats["games"], stats["wins"]) == (1, 1)


def test_a_win_on_a_stuck_board_ends_without_a_pause(ada):
    game = ada.post("/games")
    set_board(game, [*NEARLY_STUCK[:3], [1024, 1024, 64, 128]])
    game = ada.send(game, "left")["game"]
    assert (game["status"], game["result"]) == ("finished", "won")
    assert ada.get("/me")["stats"]["games"] == 1


def test_a_lost_game_cannot_be_undone(ada):
    game = ada.post("/games")
    set_board(game, NEARLY_STUCK)
    assert ada.send(game, "left")["game"]["result"] == "lost"
    ada.send(game, "undo", expect="game_over")


def test_the_limit_on_inputs_is_above_the_longest_game(nobody):
    # The fullest board holds 131072 down to 4, and each move adds at least 2 to the sum of the tiles.
    longest = sum(2**power for power in range(2, 18)) // 2
    assert nobody.get("/config")["limits"]["game_inputs"] > longest


def test_at_the_limit_on_inputs_a_game_can_still_be_ended(ada, monkeypatch):
    monkeypatch.setattr(rules, "LIMITS", msgspec.structs.replace(LIMITS, game_inputs=3))
    game = start_on(ada)
    assert ada.send(game, *winning_slides()[:4])["stopped"] == "limit_reached"
    ada.send(game, "undo", expect="limit_reached")
    assert ada.post(f"/games/{game['id']}/end")["seq"] == 3
