import pytest
from django.db import OperationalError

from duel2048.lobby import queue
from tests.support.players import Api


def test_config_has_what_the_contract_names(nobody):
    config = nobody.get("/config")
    promised = {
        "duel_seconds": 180, "countdown_seconds": 3, "ticket_seconds": 15, "rematch_seconds": 120,
        "pace": 20, "undo_limit": 200,
    }  # fmt: skip
    assert promised.items() <= config.items()
    assert {"👍", "❤️"} <= set(config["reactions"])
    assert config["limits"]["game_inputs"] > 131_072


def test_a_trailing_slash_is_taken_with_no_redirect(ada):
    ada.post("/games/", expect=201)


@pytest.mark.parametrize("path", ["/nowhere", "/games/1", "/duels/00000000-0000-0000-0000-000000000000", "/invites/x"])
def test_what_does_not_exist_is_a_problem_too(ada, path):
    ada.get(path, expect="not_found")


def test_a_wrong_method_names_the_right_ones(ada):
    assert "PUT, DELETE" in ada.post("/queue", expect="method_not_allowed")["detail"]


def test_a_bad_token_is_refused_on_public_routes(db):
    Api("wrong").get("/config", expect="unauthenticated")


def test_a_body_of_another_type_is_415(ada):
    assert ada.request("POST", "/games", b"<game/>", "application/xml").json()["code"] == "unsupported_media_type"


def test_any_origin_may_call(nobody):
    asking = {"Origin": "https://game.example", "Access-Control-Request-Method": "PUT"}
    response = nobody.request("OPTIONS", "/queue", headers=asking)
    assert response["Access-Control-Allow-Origin"] == "*"
    assert "authorization" in response["Access-Control-Allow-Headers"]


def test_a_database_fault_is_a_503_with_retry_after(ada, monkeypatch):
    def fail(*_):
        raise OperationalError("the connection is lost")

    monkeypatch.setattr(queue, "join", fail)
    response = ada.request("PUT", "/queue")
    assert (response.status_code, response.json()["code"], response["Retry-After"]) == (503, "unavailable", "1")
