"""Until the day ends, nothing gives away its seed, or a player's board to anyone else."""

import base64
import json
import re

import pytest
from django.conf import settings

from duel2048.common.events import topics
from duel2048.engine.board import DIRECTIONS
from duel2048.games import store
from leaderboard.ladders import Board
from tests.support.boards import Moderator
from tests.support.players import Api
from tests.support.winning import SEED, send_all, winning_slides
from tools.stack.programs import ROOT

SEED_FORMS = (SEED.hex(), base64.b64encode(SEED).decode()[:40], repr(SEED))
BODY = {"seq": 1, "actions": ["undo"], "reason": "A reason."}


def packed(text):
    return re.sub(r"\s", "", text)


def assert_keeps_secrets(text, boards):
    assert not [form for form in (*SEED_FORMS, '"spawns"', 'id="frames"') if form in text], text
    assert not [board for board in boards if packed(json.dumps(board)) in packed(text)], text


def every_request(game):
    """Each route of the description, aimed at this game and its player in every way that it can be."""
    values = {"id": [game["id"]], "code": [game["id"]], "username": ["ada"], "board": Board.values}
    bodies = [BODY, {"replace": game["id"]}, {"ghost": game["id"]}, BODY | {"user": game["player"], "game": game["id"]}]
    for path, methods in json.loads((ROOT / "docs/openapi.json").read_text())["paths"].items():
        if not path.startswith("/api/v1/") or path.endswith(("/logout", "api.json")):
            continue
        name = re.search(r"\{(\w+)\}", path)
        for value in values.get(name[1], [game["id"]]) if name else [""]:
            url = re.sub(r"\{\w+\}", value, path.removeprefix("/api/v1"))
            if "get" in methods:
                yield from (("GET", url + query, None) for query in ("", "?daily=true&around=ada&live=true"))
            if "post" in methods:
                yield from (("POST", url, body) for body in bodies)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("how_far", ["won", "ended"])
def test_no_route_page_or_event_gives_them_away(clock, monkeypatch, published, ada, bob, how_far):
    with monkeypatch.context() as patch:
        patch.setattr(store, "new_seed", lambda: SEED)
        game = send_all(ada, ada.post("/games", {"daily": True}), winning_slides())
    if how_far == "ended":
        ada.post(f"/games/{game['id']}/end")
    bob.post("/games", {"daily": True})
    clock.advance(12 * 3600 - 0.001)

    moderator = Moderator("root", is_superuser=True)
    for page in ("game/", f"game/{game['id']}/change/", f"player/{ada.id}/change/", "entry/?board=daily"):
        assert_keeps_secrets(moderator.read(page), [game["board"]])
    assert_keeps_secrets(ada.client.get(f"/g/{game['id']}").content.decode(), [game["board"]])
    requests = list(every_request(game))
    assert ("GET", f"/games/{game['id']}/replay", None) in requests
    for caller in (Api(), bob, ada):
        for request in requests:
            reply = caller.request(*request).content.decode()
            assert_keeps_secrets(reply, [] if caller is ada else [game["board"]])
    own = topics.account(ada.user.id)
    assert [event for event in published if event.topic == own and game["id"] in event.frame]
    for event in published:
        assert_keeps_secrets(event.frame, [] if event.topic == own else [game["board"]])

    clock.advance(0.001)
    assert Api().get(f"/games/{game['id']}/replay")["seed"] == SEED.hex()


def test_no_frame_gives_them_away(request, live_player):
    stack = request.getfixturevalue("embedded" if settings.EMBEDDED else "cluster")
    ada, bob = live_player(stack.urls[0]), live_player(stack.urls[-1])
    hers, other_tab, his = ada.socket(), ada.socket(), bob.socket()
    game = ada.post("/games", {"daily": True})
    played = hers.ask("input", game=game["id"], seq=1, actions=DIRECTIONS * 3)
    undone = hers.ask("input", game=game["id"], seq=13, actions=["undo"])
    assert (played["game"]["undos_left"], undone["code"]) == (0, "not_allowed_in_daily")
    ada.post(f"/games/{game['id']}/end")
    ended = other_tab.until("game_changed", lambda frame: frame["game"]["status"] == "finished")
    late = hers.ask("input", game=game["id"], seq=13, actions=["up"])
    assert [frame["game"]["seed"] for frame in (played, undone, ended, late)] == [None] * 4

    asked = [his.ask("input", game=game["id"], seq=seq, actions=["up"]) for seq in (1, 13)]
    asked.append(his.ask("subscribe", duel=game["id"]))
    assert [frame["code"] for frame in asked] == ["forbidden", "forbidden", "not_found"]
    assert "board" not in json.dumps([asked, his.unread, his.hello, bob.socket().hello, ada.socket().hello])
