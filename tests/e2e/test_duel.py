"""Whole duels on running servers. On the real stack the two players are on different processes."""

import json

import pytest

from tests.support.deadlines import database_of, run_out
from tests.support.live import start_live
from tests.support.scenes import invite_duel, quick_duel
from tests.support.winning import winning_slides
from tools.stack import wait_for

CIRCLE = ["left", "down", "right", "up"]
on_both_stacks = pytest.mark.parametrize("stack", ["cluster", "embedded"], indirect=True)


@pytest.fixture
def stack(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def pair(stack, live_player):
    return live_player(stack.urls[0]), live_player(stack.urls[-1])


def look_up(stack, table, column, row_id):
    """Reads the database itself, which the servers cannot notice."""
    with database_of(stack.env) as run:
        return run(f"SELECT {column} FROM {table} WHERE id = ?", row_id.replace("-", "")).fetchone()[0]


@on_both_stacks
def test_two_sockets_meet_play_react_hear_the_result_and_rematch(stack, pair):
    ada, bob = pair
    sockets = hers, his = ada.socket(), bob.socket()
    assert (hers.hello["user"]["id"], hers.hello["duel"]) == (ada.id, None)

    duel = quick_duel(ada, bob)
    games = [socket.duel(id=duel["id"], status="waiting")["game"] for socket in sockets]
    start_live(duel, ada, bob)
    assert hers.duel(status="active")["ends_at"] == his.duel(status="active")["ends_at"]

    for seq, action in enumerate(CIRCLE * 4, 1):
        game = hers.ask("input", game=games[0]["id"], seq=seq, actions=[action])["game"]
    his.ask("input", game=games[1]["id"], seq=1, actions=["left"])
    seen = his.until("progress", lambda frame: frame["seq"] == 16)
    assert (seen["player"], seen["score"], seen["best_tile"]) == (ada.id, game["score"], game["best_tile"])
    assert hers.until("progress")["player"] == bob.id

    assert his.ask("react", duel=duel["id"], emoji="👍")["type"] == "ok"
    assert hers.until("reaction") == {"type": "reaction", "duel": duel["id"], "player": bob.id, "emoji": "👍"}

    run_out(stack.env, duel["id"])
    for socket in sockets:
        ended = socket.duel(status="finished")
        assert (ended["reason"], ended["winner"], ended["game"]["status"]) == ("time", ada.id, "finished")

    ada.post(f"/duels/{duel['id']}/rematch")
    his.until("duel", lambda frame: frame["duel"]["players"][0]["wants_rematch"])
    second = bob.post(f"/duels/{duel['id']}/rematch")["next"]
    for socket in sockets:
        assert [player["series_wins"] for player in socket.duel(id=second)["players"]] == [1, 0]
    assert not [frame for frame in his.unread if frame["type"] == "reaction"]


@on_both_stacks
def test_the_same_by_rest_alone_and_the_clock_needs_nobody(stack, pair):
    ada, bob = pair
    duel = quick_duel(ada, bob)
    path = f"/duels/{duel['id']}"
    assert ada.put("/queue")["duel"]["id"] == duel["id"]
    games = start_live(duel, ada, bob)
    played = bob.send(games[1], *CIRCLE * 4, seq=1)
    assert bob.send(games[1], *CIRCLE * 4, seq=1) == played | {"steps": []}
    assert ada.get(path)["players"][1]["score"] == played["game"]["score"]
    ada.post(f"{path}/reactions", {"emoji": "❤️"}, expect=204)

    run_out(stack.env, duel["id"])
    wait_for(lambda: look_up(stack, "duels_duel", "status", duel["id"]) == "finished", "the clock to end the duel")
    ended = ada.get(path)
    assert (ended["reason"], ended["winner"]) == ("time", bob.id)

    ada.post(f"{path}/rematch")
    second = bob.post(f"{path}/rematch")["next"]
    assert [player["series_wins"] for player in ada.get(f"/duels/{second}")["players"]] == [0, 1]


@on_both_stacks
@pytest.mark.parametrize("by", ["socket", "rest"])
def test_building_2048_wins_and_the_replay_verifies(stack, pair, by):
    ada, bob = pair
    duel = invite_duel(ada, bob)
    hers, his = ada.socket(), bob.socket()
    game, _ = start_live(duel, ada, bob)
    actions = list(winning_slides(bytes(look_up(stack, "games_game", "seed", game["id"]))))
    for start in range(0, len(actions), 50):
        inputs = {"seq": start + 1, "actions": actions[start : start + 50]}
        played = (
            hers.ask("input", game=game["id"], **inputs)
            if by == "socket"
            else ada.post(f"/games/{game['id']}/inputs", inputs)
        )
    assert (played["game"]["best_tile"], played["game"]["status"]) == (2048, "finished")
    ended = his.duel(status="finished")
    assert (ended["reason"], ended["winner"]) == ("tile", ada.id)
    replay = bob.get(f"/games/{game['id']}/replay")
    assert replay["actions"] == actions
    stack.manage("verify", "-", stdin=json.dumps(replay))


def test_the_embedded_default_keeps_a_duel_across_a_restart(make_embedded, live_player):
    stack = make_embedded()
    ada, bob = live_player(stack.url), live_player(stack.url)
    duel = invite_duel(ada, bob)
    game, _ = start_live(duel, ada, bob)
    played = ada.send(game, *CIRCLE)["game"]
    stack.servers[0].restart()
    assert ada.socket().hello["duel"]["game"] == played
    assert ada.send(game, "left")["game"]["seq"] == 5
