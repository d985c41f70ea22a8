"""Without Postgres nothing can be stored, so the server says so, and waits for it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.conftest import readiness
from tests.faults.visitor import PASSWORD, assert_unavailable, slides
from tools.stack import wait_for


@pytest.mark.parametrize(("fault", "cure"), [("kill", "start"), ("freeze", "thaw")])
def test_an_outage_gives_503_keeps_sockets_open_and_needs_no_restart(stack, visit, fault, cure):
    ada = visit(stack.servers[0])
    game, socket = ada.new_game(), ada.connect()
    assert socket.slide(game, 1, 3)["game"]["seq"] == 3

    getattr(stack.postgres, fault)()
    socket.send_slides(game, 4)
    requests = [
        lambda: ada.slide(game, 4),
        lambda: ada.request("GET", "/me"),
        lambda: ada.request("PUT", "/queue"),
        lambda: ada.request("GET", "/leaderboards/score"),
        lambda: ada.request("POST", "/auth/login", username=ada.username, password=PASSWORD),
    ] * 6  # more than the server has threads
    with ThreadPoolExecutor(len(requests)) as pool:
        for response in pool.map(lambda request: request(), requests):
            assert_unavailable(response)
    assert socket.wait("game", "error")["code"] == "unavailable"
    assert socket.is_open()
    assert ada.open_socket().close_code() == 1013
    assert readiness(ada.server)["checks"]["database"] == "down"

    getattr(stack.postgres, cure)()
    wait_for(lambda: ada.request("GET", "/me").is_success, "the server to find Postgres")
    assert socket.slide(game, 4, 2)["game"]["seq"] == 5
    assert ada.slide(game, 6).json()["game"]["seq"] == 6
    assert ada.enter("login").stored_slides(game) == slides(1, 6)


def test_connections_dropped_by_postgres_cost_no_request(stack, database, visit):
    ada = visit(stack.servers[0])
    game, socket = ada.new_game(), ada.connect()
    assert socket.slide(game, 1)["game"]["seq"] == 1
    assert ada.slide(game, 2).is_success

    database.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )

    assert socket.slide(game, 3)["game"]["seq"] == 3
    assert ada.slide(game, 4).is_success
    assert ada.stored_slides(game) == slides(1, 4)


def test_columns_are_widened_under_a_running_server(stack, database, visit):
    ada = visit(stack.servers[0])
    games, socket = [ada.new_game() for _ in range(2)], ada.connect()
    for seq in range(1, 9):
        assert ada.slide(games[0], seq).is_success

    database.execute("ALTER TABLE accounts_user ALTER username TYPE varchar(200)")
    database.execute("ALTER TABLE games_game ALTER status TYPE varchar(200)")

    assert socket.slide(games[1], 1)["game"]["seq"] == 1
    for seq in range(9, 17):
        assert ada.slide(games[0], seq).is_success
