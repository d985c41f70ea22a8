import pytest

CIRCLE = ["left", "down", "right", "up"]


def test_the_same_actions_give_the_same_boards(games, ada, bob):
    assert ada.send(games[0], *CIRCLE * 4)["steps"] == bob.send(games[1], *CIRCLE * 4)["steps"]


def test_inputs_wait_for_the_countdown(clock, duel, path, ada, bob):
    game = ada.post(f"{path}/ready")["game"]
    assert ada.send(game, "left", expect="not_started")["retry_after_ms"] > 0
    bob.post(f"{path}/ready")
    clock.advance(1)
    refusal = ada.send(game, "left", expect="not_started")
    assert (refusal["retry_after_ms"], refusal["game"]["seq"]) == (2000, 0)


def test_the_pace_stops_a_batch_and_says_how_long_to_wait(clock, games, ada):
    played = ada.send(games[0], *CIRCLE * 6)
    assert (played["game"]["seq"], played["stopped"], played["retry_after_ms"]) == (20, "too_fast", 50)
    response = ada.request("POST", f"/games/{games[0]['id']}/inputs", {"seq": 21, "actions": ["left"]})
    assert (response.status_code, response.json()["code"], response["Retry-After"]) == (429, "too_fast", "1")
    clock.advance(0.0505)
    assert ada.send(games[0], *CIRCLE)["game"]["seq"] == 21


def test_the_pace_can_be_turned_off(settings, games, ada):
    settings.PACE = 0
    assert ada.send(games[0], *CIRCLE * 6)["stopped"] is None


@pytest.mark.parametrize("action", ["undo", "continue"])
def test_a_duel_has_only_slides(games, ada, action):
    assert ada.send(games[0], "left", "down")["game"]["undos_left"] == 0
    ada.send(games[0], action, expect="not_allowed_in_duel")


def test_a_duels_game_cannot_be_ended_or_replaced(games, ada):
    ada.post(f"/games/{games[0]['id']}/end", expect="not_allowed_in_duel")
    ada.post("/games", {"replace": games[0]["id"]}, expect="not_allowed_in_duel")
    assert ada.get("/games")["results"] == []


def test_nobody_plays_the_opponents_game(games, bob):
    assert "game" not in bob.send(games[0], "left", seq=1, expect="forbidden")


def test_a_retry_after_the_end_is_still_no_error(path, games, ada):
    ada.send(games[0], "left", "down")
    ada.post(f"{path}/resign")
    assert ada.send(games[0], "left", "down", seq=1)["steps"] == []


def test_refusals_come_in_the_promised_order(clock, duel, path, ada, bob):
    game = ada.get(path)["game"]
    ada.send(game, "undo", seq=2, expect="seq_gap")
    ada.send(game, "undo", seq=1, expect="not_allowed_in_duel")
    ada.post(f"{path}/ready")
    bob.post(f"{path}/ready")
    clock.advance(3)
    ada.send(game, "left")
    ada.post(f"{path}/resign")
    ada.send(game, "undo", seq=9, expect="game_over")
    ada.send(game, "right", seq=1, expect="seq_conflict")
