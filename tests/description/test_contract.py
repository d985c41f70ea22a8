"""The check that the rest of the suite relies on fails for each kind of drift."""

import json

import pytest

from duel2048.common.errors import PROBLEM_JSON
from duel2048.description.examples import DUEL, FRAMES, GAME, problem
from tests.support.contract import check_frame, check_reply

JSON = "application/json"
GAME_PATH = "/api/v1/games/1"


def without(value, field):
    return {key: item for key, item in value.items() if key != field}


def check(method, path, status, body, media_type=None):
    check_reply(method, path, status, media_type or (JSON if status < 400 else PROBLEM_JSON), json.dumps(body))


def test_sound_replies_pass():
    check("GET", f"http://localhost{GAME_PATH}/?x=1", 200, GAME)
    check("GET", "/api/v1/nowhere", 404, problem("not_found"))
    check("PUT", GAME_PATH, 405, problem("method_not_allowed"))
    check_reply("GET", "/", 200, "text/html", b"<p>")


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        (("GET", GAME_PATH, 200, GAME | {"secret": 1}), "secret"),
        (("GET", GAME_PATH, 200, without(GAME, "seq")), "seq"),
        (("GET", GAME_PATH, 200, GAME | {"score": "0"}), "/score"),
        (("GET", GAME_PATH, 200, GAME | {"result": "drawn"}), "/result"),
        (("GET", GAME_PATH, 200, GAME | {"board": GAME["board"][:2]}), "/board"),
        (("GET", GAME_PATH, 200, GAME | {"created_at": "2030-01-02T12:00:00Z"}), "/created_at"),
        (("GET", "/api/v1/duels/1", 200, DUEL | {"game": GAME | {"secret": 1}}), "secret"),
        (("GET", GAME_PATH, 201, GAME), "status is not described"),
        (("GET", GAME_PATH, 200, GAME, "text/html"), "text/html"),
        (("PUT", GAME_PATH, 200, GAME), "route is not described"),
        (("GET", "/api/v1/nowhere", 409, problem("own_invite")), "not described"),
        (("POST", "/api/v1/auth/logout", 204, {}), "no body"),
        (("POST", f"{GAME_PATH}/end", 409, problem("own_invite")), "/code"),
        (("POST", f"{GAME_PATH}/inputs", 409, without(problem("seq_gap"), "game")), "without"),
        (("GET", GAME_PATH, 404, problem("not_found") | {"status": 400}), "the body says 400"),
    ],
)
def test_a_reply_that_drifts_fails(reply, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check(*reply)


@pytest.mark.parametrize(
    ("frame", "complaint"),
    [
        ({"type": "news"}, "news"),
        ({"type": "ping"}, "ping"),
        ({"type": "pong"}, "server_time"),
        ({"type": "progress", "board": GAME["board"]} | FRAMES["progress"], "board"),
        ({"type": "reaction", "ref": 1} | FRAMES["reaction"], "ref"),
        ({"type": "error"} | problem("username_taken"), "username_taken"),
    ],
)
def test_a_frame_that_drifts_fails(frame, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_frame(frame)
