from functools import partial

import pytest

from duel2048.engine.replay import check
from duel2048.engine.replay_file import replay_from
from tests.support.players import Player
from tests.support.threads import at_once
from tests.support.winning import send_all, start_on, winning_slides

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_tabs_never_fork_a_game(ada):
    tabs = [ada, Player(ada.user)]
    game = send_all(ada, start_on(ada), winning_slides()[:120])  # the race crosses the sealing of a chunk
    acknowledged = list(winning_slides()[:120])
    for _ in range(15):
        path, seq = f"/games/{game['id']}/inputs", game["seq"] + 1
        bodies = [{"seq": seq, "actions": [action]} for action in (game["legal"][0], "undo")]
        calls = [partial(tab.request, "POST", path, body) for tab, body in zip(tabs, bodies, strict=True)]
        first, second = (reply.json() for reply in sorted(at_once(*calls), key=lambda reply: reply.status_code))
        assert (second["code"], second["game"]) == ("seq_conflict", first["game"])
        game = first["game"]
        acknowledged += [step["action"] for step in first["steps"]]
    ada.post(f"/games/{game['id']}/end")
    replay = ada.get(f"/games/{game['id']}/replay")
    assert (replay["actions"], check(replay_from(replay))) == (acknowledged, [])


def test_the_same_winning_move_from_two_tabs_counts_once(ada):
    *before, last = winning_slides()
    game = send_all(ada, start_on(ada), before)
    replies = at_once(*(partial(tab.send, game, last, seq=game["seq"] + 1) for tab in (ada, Player(ada.user))))
    assert sorted(len(reply["steps"]) for reply in replies) == [0, 1]
    assert ada.get("/me")["stats"]["wins"] == 1


def test_two_tabs_replacing_one_game_get_the_same_new_one(ada):
    body = {"replace": ada.post("/games")["id"]}
    first, second = at_once(*(partial(tab.post, "/games", body) for tab in (ada, Player(ada.user))))
    assert ada.get("/games?finished=false")["results"] == [first] == [second]
