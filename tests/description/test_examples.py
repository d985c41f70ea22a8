"""Every example fits its schema, and those that a client sends are taken by the server."""

import json

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from duel2048.api.resource import validate
from duel2048.description import examples
from duel2048.description.asyncapi import asyncapi
from duel2048.description.routes import routes
from duel2048.description.schemas import name_in, resolve
from duel2048.engine import game as engine
from duel2048.engine import replay, replay_file
from duel2048.engine.board import to_rows
from duel2048.games.shapes import show_step
from duel2048.gateway.closing import MEANINGS
from tests.description.scene import Scene
from tests.support.contract import check_frame, check_reply, check_value, document

OPENAPI, ASYNCAPI = document("openapi.json"), document("asyncapi.json")
MESSAGES = ASYNCAPI["components"]["messages"]


@pytest.mark.parametrize("route", routes(), ids=lambda route: route.operation.name)
def test_a_route_has_sound_examples(route):
    operation = OPENAPI["paths"][route.path][route.method]
    for parameter in operation.get("parameters", []):
        if parameter["in"] == "path":
            check_value("openapi.json", parameter["schema"], parameter["example"], parameter["name"])
    if route.operation.body:
        media = operation["requestBody"]["content"]["application/json"]
        check_value("openapi.json", media["schema"], media["example"], "The request")
        assert validate(route.operation.body, media["example"]) is not None
    for status, response in operation["responses"].items():
        for media_type, media in resolve(OPENAPI, response).get("content", {}).items():
            assert media["examples"]
            for example in media["examples"].values():
                body = json.dumps(resolve(OPENAPI, example)["value"])
                check_reply(route.method, route.path, int(status), media_type, body)


@pytest.mark.parametrize("name", MESSAGES)
def test_a_frame_has_a_sound_example(name):
    (example,) = MESSAGES[name]["examples"]
    check_value("asyncapi.json", MESSAGES[name]["payload"], example["payload"], name)


def test_the_example_of_a_replay_verifies():
    assert replay.check(replay_file.read_replay(json.dumps(examples.reply("get_replay", "Replay")).encode())) == []


def test_the_example_of_inputs_is_what_the_engine_plays():
    played, record = examples.SCHEMAS["Played"], examples.SCHEMAS["Replay"]
    game, steps = engine.new_game(bytes.fromhex(record["seed"])), []
    assert json.loads(json.dumps(to_rows(game.board))) == examples.GAME["board"]
    for action in examples.REQUESTS["send_inputs"]["actions"]:
        game, step = engine.play(game, action)
        steps.append(msgspec.to_builtins(show_step(step)))
    assert steps == played["steps"]
    assert (played["game"]["board"], played["game"]["score"]) == (record["board"], game.score)


def ask(socket, frame):
    socket.send(json.dumps(frame))
    while True:
        reply = json.loads(socket.recv(timeout=30))
        check_frame(reply)
        if reply.get("ref") == frame.get("ref"):
            return reply


def test_each_example_frame_gets_the_reply_that_is_described(embedded):
    scene = Scene(embedded.url)
    real = {"token": scene.token, "game": scene.game, "duel": scene.waiting_duel}
    answered = [each for each in asyncapi()["operations"].values() if "reply" in each]
    exchanges = {name_in(each["messages"][0]): name_in(each["reply"]["messages"][0]) for each in answered}
    with connect(embedded.servers[0].ws_url, proxy=None) as socket:
        for sent, answer in exchanges.items():
            example = MESSAGES[sent]["examples"][0]["payload"]
            reply = ask(socket, {field: real.get(field, value) for field, value in example.items()})
            assert reply["type"] == answer, reply
        # The consumer names the frames that it knows, so one that is not described shows here.
        known = ask(socket, {"type": "?", "ref": "?"})["errors"]["type"][0].removeprefix("Must be one of ")
    assert {"auth", *known.removesuffix(".").split(", ")} == set(exchanges)


def test_another_path_is_closed_as_described(embedded):
    with connect(f"{embedded.servers[0].ws_url}0", proxy=None) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(timeout=30)
    assert "path" in MEANINGS[closed.value.rcvd.code]
