from django.db import connection
from django.test.utils import CaptureQueriesContext

from duel2048.games.models import Chunk, Game, UndoStack
from tests.support.winning import send_all, start_on, winning_slides


def position(game):
    return game["board"], game["score"]


def test_an_undo_takes_the_points_back_and_counts_as_a_move(ada):
    game = ada.post("/games")
    while (after := ada.send(game, game["legal"][0])["game"])["score"] == 0:
        game = after
    undone = ada.send(game, "undo")["game"]
    assert (position(undone), undone["moves"]) == (position(game), after["moves"] + 1)


def test_an_undo_never_draws_another_tile(ada):
    game = send_all(ada, start_on(ada), winning_slides()[:30])
    ways = game["legal"] * 2
    spawns = [ada.send(game, way, "undo")["steps"][0]["spawn"] for way in ways]
    assert spawns[: len(ways) // 2] == spawns[len(ways) // 2 :]
    assert len({spawn["value"] for spawn in spawns}) == 1


def test_200_undos_in_a_row_and_no_more(ada):
    early = send_all(ada, start_on(ada), winning_slides()[:300])
    late = send_all(ada, early, winning_slides()[300:500])
    reply = ada.send(late, *["undo"] * 201)
    assert (late["undos_left"], reply["stopped"]) == (200, "nothing_to_undo")
    assert position(reply["game"]) == position(early)


def test_a_longer_game_takes_no_more_queries(ada):
    """The time itself is measured by tools.long_game."""
    game, queries = send_all(ada, start_on(ada), winning_slides()[:256]), []
    way = game["legal"][0]
    for inputs in (256, 4096):
        game = send_all(ada, game, [way, "undo"] * (inputs // 2))
        with CaptureQueriesContext(connection) as captured:
            game = ada.send(game, way, "undo", seq=game["seq"] + 1)["game"]
        queries.append([query["sql"].split()[0] for query in captured])
        assert len(Game.objects.get().tail) == 2 * 6
    assert queries[0] == queries[1]


def test_a_finished_game_keeps_six_bytes_an_input_and_no_undo_stack(ada):
    game = send_all(ada, start_on(ada), winning_slides()[:600])
    assert UndoStack.objects.exists()
    ada.post(f"/games/{game['id']}/end")
    stored = [Game.objects.get().tail, *Chunk.objects.values_list("inputs", flat=True)]
    assert (sum(map(len, stored)), UndoStack.objects.exists()) == (6 * 600, False)
