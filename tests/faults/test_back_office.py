"""A server's second process, which runs Django's requests, dies or is left alone."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.visitor import assert_unavailable, slides
from tools.stack import wait_for
from tools.stack.process import alive

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a server is one process")
A_REQUEST_IS_WAITING = "SELECT FROM pg_locks WHERE relation = 'games_game'::regclass AND NOT granted"


@pytest.fixture
def server(stack):
    """It is left dead, so that the next test gets a whole one."""
    yield stack.servers[0]
    stack.servers[0].kill()


def office_of(server):
    _, office = server.tree()
    return office


def test_moves_go_on_while_it_stands_still_and_requests_go_on_without_it(server, visit):
    ada = visit(server)
    game, socket, office = ada.new_game(), ada.connect(), office_of(server)
    office.suspend()
    assert [socket.slide(game, seq)["game"]["seq"] for seq in (1, 2, 3)] == [1, 2, 3]
    office.kill()
    # It shows as dead once its first thread is, but its pipes stay open until the last has gone.
    wait_for(lambda: not alive(office) and office.num_threads() == 1, "the back office to go")
    assert ada.stored_slides(game) == slides(1, 3)
    assert socket.wait("game_changed")["game"]["status"] == "finished"
    assert "The back office process has died" in server.tail(40)


def test_a_request_that_dies_with_it_is_not_run_again(server, database, visit):
    ada = visit(server)
    with ThreadPoolExecutor(1) as pool, database.transaction():
        database.execute("LOCK games_game IN SHARE MODE")
        response = pool.submit(ada.request, "POST", "/games")
        wait_for(lambda: database.execute(A_REQUEST_IS_WAITING).rowcount, "the request to reach Postgres")
        office_of(server).kill()
        assert_unavailable(response.result())
    assert ada.call("GET", "/games")["results"] == []


def test_it_does_not_outlive_a_killed_server(server):
    office = office_of(server)
    os.kill(server.pid, signal.SIGKILL)
    wait_for(lambda: not alive(office), "the back office to exit")
    server.start()
    assert server.ready()
