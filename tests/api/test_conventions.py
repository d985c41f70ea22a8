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
    assert response.json()["cause"] == "database"


ARENA = {"name": "Club night", "minutes": 30}


@pytest.mark.parametrize(
    ("route", "body", "named"),
    [
        ("POST /arenas", ARENA | {"password": "x"}, "password"),
        ("POST /arenas", ARENA | {"rules": {"size": 5, "minutes": 2}}, "rules.minutes"),
        ("POST /games", {"Size": 5}, "Size"),
        ("PUT /queue", {"rated": None}, "rated"),
        ("POST /auth/guest", {"username": "ada"}, "username"),
        ("POST /auth/logout", {"everywhere": True}, "everywhere"),
        ("POST /arenas", ARENA | {"starts_at": "2030-01-03T18:00"}, "starts_at"),
        ("POST /arenas", ARENA | {"starts_at": "2030-01-03"}, "starts_at"),
    ],
)
def test_an_unknown_field_or_a_time_with_no_zone_is_named_and_nothing_is_done(clock, ada, route, body, named):
    assert list(ada.call(*route.split(), body, expect="invalid")["errors"]) == [named]
    assert ada.get("/arenas?mine=true")["results"] == ada.get("/games?size=all")["results"] == []


def test_a_time_is_read_in_its_own_zone(clock, ada):
    arena = ada.post("/arenas", ARENA | {"starts_at": "2030-01-03T18:00+02:00"})
    assert arena["starts_at"] == "2030-01-03T16:00:00.000Z"


def test_a_route_with_no_body_takes_an_empty_one(nobody):
    for body in (b"", b"{}", b"null", b'""'):
        assert nobody.request("POST", "/auth/guest", body).status_code == 201


def test_inputs_and_queries_ignore_unknown_fields(ada):
    game = ada.post("/games?from=chat")
    ada.post(f"/games/{game['id']}/inputs", {"seq": 1, "actions": ["left"], "ref": 7}, expect=200)


def test_thousands_of_unknown_fields_make_a_short_error(ada):
    assert len(ada.request("POST", "/games", {f"f{number}": 0 for number in range(4000)}).content) < 5000


@pytest.mark.parametrize("path", ["/api/v1/arenas", "/oauth/authorize", "/admin/login/"])
def test_thousands_of_query_fields_are_refused_with_no_traceback(db, client, caplog, path):
    reply = client.get(f"{path}?{'&'.join(['a=1'] * 5000)}")
    assert "Traceback" not in caplog.text
    assert (reply.status_code, reply.json()["errors"]) == (
        400,
        {"request": ["A query or form has at most 1000 fields."]},
    )


def test_an_unknown_host_name_logs_no_traceback(client, settings, caplog):
    settings.ALLOWED_HOSTS = ["duel.example.org"]
    assert client.get("/").status_code == 400
    assert "Traceback" not in caplog.text
