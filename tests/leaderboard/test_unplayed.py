from tests.support.winning import send_all, start_on, winning_slides


def test_a_game_with_no_move_is_in_no_statistics(ada):
    before = ada.get("/me")["stats"]
    for size in (4, 5):
        ada.post("/games", {"size": size})
        replaced = ada.post("/games", {"size": size})
        ada.post(f"/games/{ada.post('/games', {'replace': replaced['id'], 'size': size})['id']}/end")
    assert ada.get("/me")["stats"] == before


def test_a_game_with_one_move_counts(ada):
    game = send_all(ada, start_on(ada), winning_slides()[:1])
    ada.post(f"/games/{game['id']}/end")
    stats = ada.get("/me")["stats"]
    assert (stats["games"], stats["best_tile"]) == (1, game["best_tile"])
