"""The embedded default: one process, one SQLite file."""

import os
import re
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from socket import SO_RCVBUF, SOL_SOCKET, create_connection, socket

import httpx
import psutil
import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from duel2048.common.limits import LIMITS
from tests.faults import house
from tests.faults.visitor import WAIT_SECONDS, assert_unavailable, slides, start_duel
from tests.stacks import SETTINGS, launch
from tests.support.raw import head
from tools.stack import Embedded, wait_for
from tools.stack.programs import ROOT

METRICS_TOKEN = "a-token-for-the-metrics-of-this-test"
# The server as it is, but it waits seconds, not tens of them, for a pong, a reader, and requests at a shutdown.
IMPATIENT = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from duel2048 import cli
from duel2048.server import serving
serving.PING_SECONDS, serving.UNREAD_SECONDS, serving.SHUTDOWN_SECONDS = 1.5, 4, 1
sys.exit(cli.main())
"""


@pytest.fixture(scope="module")
def home():
    with ExitStack() as stack:
        env = SETTINGS | {"DUEL2048_COUNTDOWN_SECONDS": "0", "DUEL2048_METRICS_TOKEN": METRICS_TOKEN}
        yield launch(stack, Embedded(env=env, program=(sys.executable, "-c", IMPATIENT)))


@pytest.fixture
def server(home):
    if not home.servers[0].running:
        home.servers[0].start()
    return home.servers[0]


def ask_sqlite(home, statement):
    with closing(sqlite3.connect(Path(home.env["DUEL2048_DATA_DIR"], "duel2048.sqlite3"))) as database:
        return database.execute(statement).fetchall()


def test_a_move_is_stored_by_the_writer(server, visit):
    ada = visit(server)
    assert ada.slide(ada.new_game(), 1).is_success
    page = httpx.get(f"{server.url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
    assert re.search(r'duel2048_moves_total{path="fast"} [1-9]', page)


def test_kill_9_amid_moves_loses_none_that_was_acknowledged_and_the_duel_goes_on(home, server, visit):
    ada, bob = visit(server), visit(server)
    duel, duel_game, _ = start_duel(ada, bob)
    assert ada.slide(duel_game, 1, 12).is_success
    acknowledged = {ada.new_game(): 0 for _ in range(4)}

    def keep_moving(game):
        with suppress(httpx.TransportError):
            while ada.slide(game, acknowledged[game] + 1).is_success:
                acknowledged[game] += 1

    with ThreadPoolExecutor(len(acknowledged)) as pool:
        pool.map(keep_moving, acknowledged)
        try:
            wait_for(lambda: sum(acknowledged.values()) >= 30, "some moves")
        finally:
            server.kill()
    server.start()

    for game, count in acknowledged.items():
        assert ada.stored_slides(game) in (slides(1, count), slides(1, count + 1))  # one was in flight
    ada.connect()
    assert (ada.hello["duel"]["id"], ada.hello["duel"]["game"]["seq"]) == (duel, 12)
    assert ada.socket.slide(duel_game, 13)["game"]["seq"] == 13
    assert ask_sqlite(home, "PRAGMA integrity_check") == [("ok",)]


def test_kill_9_changes_nothing_in_the_houses_game(server, visit):
    ada = visit(server)
    ada.connect()
    duel = house.begin(ada)
    server.kill()
    server.start()
    house.assert_undisturbed(ada, *duel)


@pytest.mark.parametrize("killed_meanwhile", [False, True])
def test_a_full_disk_gives_503_and_loses_nothing_acknowledged(home, server, visit, killed_meanwhile):
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("needs Linux, to limit a running server's files")
    ada = visit(server)
    game, socket = ada.new_game(), ada.connect()
    process = psutil.Process(server.pid)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)

    # Filling a real disk needs root. This has the kernel fail its writes after a few more pages.
    ask_sqlite(home, "PRAGMA wal_checkpoint(TRUNCATE)")
    process.rlimit(psutil.RLIMIT_FSIZE, (50_000, roomy[1]))
    seq = 1
    while (response := ada.slide(game, seq)).is_success:
        seq += 1
    assert seq > 1
    assert_unavailable(response)
    assert socket.slide(game, seq)["code"] == "unavailable"
    assert ada.call("GET", f"/games/{game}")["seq"] == seq - 1

    if killed_meanwhile:
        server.kill()
        server.start()
        socket = ada.connect()
    else:
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
    assert socket.slide(game, seq)["game"]["seq"] == seq
    assert ada.stored_slides(game) == slides(1, seq)
    assert ask_sqlite(home, "PRAGMA integrity_check") == [("ok",)]


def test_a_second_server_on_the_same_folder_is_refused_in_one_line(home, server, visit):
    second = home.manage("serve", "--port", "0", check=False, timeout=60)

    assert second.returncode == 1
    [line] = (second.stdout + second.stderr).splitlines()
    assert f"a server is using the data in {Path(home.env['DUEL2048_DATA_DIR']).resolve()}" in line
    assert visit(server).new_game()


def test_a_peer_that_answers_no_ping_is_dropped_and_a_quiet_one_is_kept(home, server, visit):
    ada, bob = visit(server), visit(server)
    quiet = bob.connect()
    dead = ClientProtocol(parse_uri(server.ws_url))
    request = dead.connect()
    request.headers["Authorization"] = f"Bearer {ada.token}"
    dead.send_request(request)

    with create_connection(("127.0.0.1", server.port), WAIT_SECONDS) as line:
        line.sendall(b"".join(dead.data_to_send()))  # and nothing more, ever
        while not dead.close_rcvd:
            data = line.recv(4096)
            assert data
            dead.receive_data(data)
        assert dead.close_rcvd.code == 4408
        counted = f"SELECT 1 FROM gateway_opensocket WHERE user_id = '{ada.id.replace('-', '')}'"
        wait_for(lambda: not ask_sqlite(home, counted), "its place to be given up")
    assert quiet.is_open()


def test_clients_that_never_read_a_large_reply_are_dropped(server):
    def held():
        return {line.raddr.port for line in psutil.Process(server.pid).net_connections() if line.raddr}

    with ExitStack() as stack:
        lines = [stack.enter_context(socket()) for _ in range(5)]
        for line in lines:
            line.setsockopt(SOL_SOCKET, SO_RCVBUF, 4096)
            line.connect(("127.0.0.1", server.port))
            line.sendall(head("GET /api/v1/openapi.json"))
            assert line.recv(12) == b"HTTP/1.1 200"
        ports = {line.getsockname()[1] for line in lines}
        wait_for(lambda: not ports & held(), "them to be dropped", timeout=LIMITS.idle_seconds / 2)


def test_sigterm_while_sockets_wait_for_hello_closes_them_with_1012(home, server, visit):
    ada, path = visit(server), Path(home.env["DUEL2048_DATA_DIR"], "duel2048.sqlite3")
    with closing(sqlite3.connect(path, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")  # so that none can be counted in
        sockets = [ada.open_socket() for _ in range(5)]
        os.kill(server.pid, signal.SIGTERM)
        assert [each.close_code() for each in sockets] == [1012] * 5
    wait_for(lambda: not server.running, "the server to exit")
    assert "Traceback" not in server.tail(40)


def test_a_request_that_a_shutdown_cannot_wait_for_gets_503(server):
    with create_connection(("127.0.0.1", server.port), WAIT_SECONDS) as line:
        line.sendall(b"POST /api/v1/games HTTP/1.1\r\nhost: a\r\ncontent-length: 2\r\nexpect: 100-continue\r\n\r\n")
        assert line.recv(4096).startswith(b"HTTP/1.1 100")  # and the body never comes
        server.stop()
        assert line.recv(4096).startswith(b"HTTP/1.1 503")
