"""Analyses through the API: asking, waiting, what stays secret, and whose they are."""

import json
from uuid import uuid4

import pytest

from duel2048 import schedule
from duel2048.analysis import asking, working
from duel2048.analysis.models import Analysis, Part
from duel2048.cli import main
from duel2048.common.limits import load
from duel2048.games.models import Chunk, Game
from tests.support.accounts import PASSWORD, new_guest, register
from tests.support.analysis import replay_of
from tests.support.scenes import invite_duel, quick_duel, start
from tests.support.winning import send_all, start_on, won_game

pytestmark = pytest.mark.django_db

SLIDES = ["left", "down", "right", "up"] * 10


def finished_game(player, **style):
    replay = replay_of(**style)
    game = send_all(player, start_on(player, replay.seed), replay.actions)
    return player.post(f"/games/{game['id']}/end")


def work():
    working.work(seconds=600)


def analysed(reader, game):
    reader.get(f"/games/{game['id']}/analysis", 202)
    work()
    return reader.get(f"/games/{game['id']}/analysis", 200)


def all_moves(reader, game, limit=1000):
    link, moves = f"/games/{game['id']}/analysis/moves?limit={limit}", []
    while link:
        page = reader.get(link, 200)
        link, moves = page["next"], moves + page["results"]
    return moves


def offline(reader, game, tmp_path, capsys):
    (tmp_path / "replay.json").write_text(json.dumps(reader.get(f"/games/{game['id']}/replay")))
    assert main(["analyse", str(tmp_path / "replay.json"), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_it_is_worked_out_in_the_background_once_and_is_what_the_command_gives(ada, nobody, tmp_path, capsys):
    game = finished_game(ada, inputs=260)
    for path in ("analysis", "analysis/moves", "analysis"):
        reply = nobody.request("GET", f"/games/{game['id']}/{path}")
        assert (reply.status_code, reply["Retry-After"]) == (202, "1")
    schedule.analyse_games()
    work()
    analysis = nobody.get(f"/games/{game['id']}/analysis", 200)
    assert analysis == offline(nobody, game, tmp_path, capsys)
    assert (analysis["moves"], analysis["model"]) == (game["moves"], "ntuple-4x4-1")
    assert not working.is_wanted()
    assert Analysis.objects.get().progress is None


def test_the_moves_come_in_pages_and_agree_with_the_totals(ada, nobody, monkeypatch):
    monkeypatch.setattr(working, "INPUT_CELLS_PER_SLICE", 16 * 20)
    game = finished_game(ada, level="master", inputs=620, undos=0.05, any_key=0.03)
    analysis = analysed(nobody, game)
    moves = all_moves(nobody, game)
    assert Part.objects.count() > 10
    assert all_moves(nobody, game, limit=77) == moves
    assert [move["seq"] for move in moves] == sorted({move["seq"] for move in moves})
    assert (len(moves), analysis["luck"]) == (game["moves"] - 2 * Game.objects.get().undos, None)
    errors = sorted((move for move in moves if move["judgement"]), key=lambda move: -move["loss"])
    assert errors[:10] == analysis["worst"] != []
    assert len(errors) == analysis["inaccuracies"] + analysis["mistakes"] + analysis["blunders"]
    for query in ("limit=1001", "limit=0", "cursor=x", f"cursor={'9' * 30}"):
        nobody.get(f"/games/{game['id']}/analysis/moves?{query}", "invalid")
    assert nobody.get(f"/games/{game['id']}/analysis/moves?cursor={'7' * 15}", 200)["results"] == []


def test_a_large_board_says_that_it_has_no_network(ada):
    game = send_all(ada, ada.post("/games", {"size": 6}), SLIDES)
    ada.post(f"/games/{game['id']}/end")
    assert analysed(ada, game)["model"].startswith("heuristic")


def test_nothing_can_be_had_or_is_left_behind_while_a_replay_is_secret(clock, ada, bob, nobody):
    solo = send_all(ada, ada.post("/games"), SLIDES)
    daily = send_all(ada, ada.post("/games", {"daily": True}), SLIDES)
    ada.post(f"/games/{daily['id']}/end")
    mine, theirs = start(clock, quick_duel(ada, bob), ada, bob)
    clock.advance(5)
    send_all(ada, mine, SLIDES), send_all(bob, theirs, SLIDES)

    def require_secret(*games):
        for reader in (ada, bob, nobody):
            for game in games:
                refusal = reader.get(f"/games/{game['id']}/replay", "not_finished")
                for path in ("analysis", "analysis/moves"):
                    assert reader.get(f"/games/{game['id']}/{path}", "not_finished") == refusal
            listed = {
                row["game"] for name in ("ada", "bob") for row in reader.get(f"/users/{name}/accuracy")["results"]
            }
            assert not listed & {game["id"] for game in games}
        rows = list(Game.objects.filter(id__in=[game["id"] for game in games]))
        assert asking.totals_of_games(rows) == {}
        work()
        assert not Analysis.objects.filter(game__in=rows).exists()
        assert not {row["game"] for row in ada.get("/me/export")["analyses"]} & {game["id"] for game in games}

    require_secret(solo, daily, mine, theirs)
    clock.advance(180)
    assert analysed(nobody, theirs)["moves"] > 0
    require_secret(solo, daily)
    clock.advance(86_400)
    assert analysed(nobody, daily)["moves"] > 0
    nobody.get(f"/games/{uuid4()}/analysis", "not_found")


def test_a_won_game_that_goes_on_is_followed_from_where_it_was(ada, nobody, tmp_path, capsys):
    game = won_game(ada)
    path = f"/games/{game['id']}/analysis"
    nobody.get(path, 202)
    work()
    ada.send(game, "continue", "undo", "undo")
    assert nobody.get(path, 200)["moves"] == game["moves"], "whoever waited is not sent to wait again"
    Chunk.objects.filter(last_seq__lt=game["seq"] - 128).update(inputs=b"")  # not to be read again
    assert analysed(nobody, game)["moves"] == len(all_moves(nobody, game)) == game["moves"] - 2


def test_games_take_turns_and_those_that_are_awaited_come_first(clock, ada, monkeypatch):
    monkeypatch.setattr(working, "INPUT_CELLS_PER_SLICE", 16 * 30)
    unawaited, long, short = (finished_game(ada, inputs=inputs) for inputs in (25, 100, 25))
    ada.get("/users/ada/accuracy")
    for game in (long, short):
        ada.get(f"/games/{game['id']}/analysis", 202)
    Analysis.objects.filter(game=long["id"]).update(queued_at=clock.now().replace(year=2020))
    clock.advance(1)
    working.work(600, iter([True, True, False]).__next__)
    followed = {str(game): seq for game, seq in Analysis.objects.values_list("game", "seq")}
    assert followed == {unawaited["id"]: 0, long["id"]: 30, short["id"]: 25}


def test_it_gives_way_to_a_duel_that_is_overdue(clock, ada, bob):
    game = finished_game(ada, inputs=20)
    start(clock, invite_duel(ada, bob), ada, bob)
    ada.get(f"/games/{game['id']}/analysis", 202)
    clock.advance(200)
    schedule.analyse_games()
    ada.get(f"/games/{game['id']}/analysis", 202)
    schedule.settle_overdue()
    clock.advance(1)
    schedule.analyse_games()
    ada.get(f"/games/{game['id']}/analysis", 200)


def test_it_waits_while_a_server_is_full(clock, ada):
    path = f"/games/{finished_game(ada, inputs=20)['id']}/analysis"
    ada.get(path, 202)
    load.say_full()
    schedule.analyse_games()
    ada.get(path, 202)
    clock.advance(2)
    schedule.analyse_games()
    ada.get(path, 200)


def test_a_game_that_cannot_be_analysed_holds_up_no_other(clock, ada):
    broken, sound = finished_game(ada, inputs=5), finished_game(ada, inputs=5)
    Game.objects.filter(id=broken["id"]).update(tail=b"\xff" * 30)
    for game in (broken, sound):
        ada.get(f"/games/{game['id']}/analysis", 202)
        clock.advance(1)
    with pytest.raises(IndexError):
        work()
    work()
    ada.get(f"/games/{sound['id']}/analysis", 200)


def test_accuracy_over_time_shows_others_only_listed_duels(clock, ada, bob, nobody):
    solo = finished_game(ada, inputs=30)
    duels = []
    for make in (quick_duel, invite_duel):
        duel = make(ada, bob)
        mine, _ = start(clock, duel, ada, bob)
        clock.advance(5)
        duels.append(send_all(ada, mine, SLIDES))
        bob.post(f"/duels/{duel['id']}/resign")
    rows = ada.get("/users/ADA/accuracy")["results"]
    assert [(row["game"], row["pending"]) for row in rows] == [(game["id"], True) for game in (*duels[::-1], solo)]
    work()
    [row] = nobody.get("/users/ada/accuracy")["results"]
    analysis = nobody.get(f"/games/{duels[0]['id']}/analysis", 200)
    assert (row["game"], row["accuracy"], row["pending"]) == (analysis["game"], analysis["accuracy"], False)
    nobody.get("/users/nobody/accuracy", "not_found")


def test_an_analysis_is_adopted_exported_and_deleted_with_its_game(nobody):
    guest, ada = new_guest(), register("ada")
    game = finished_game(guest, inputs=260)
    analysis = analysed(nobody, game)
    ada.post("/me/adopt", {"guest_token": guest.token})
    assert ada.get("/me/export")["analyses"] == [analysis]
    assert Part.objects.exists()
    ada.delete("/me", {"password": PASSWORD})
    assert (Analysis.objects.count(), Part.objects.count()) == (0, 0)
    nobody.get(f"/games/{game['id']}/analysis", "not_found")
