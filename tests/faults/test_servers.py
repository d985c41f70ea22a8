"""One of two servers is stopped, or stands still."""

import os
import signal

from duel2048.common.limits import LIMITS
from tests.faults.visitor import slides
from tools.stack import wait_for
from tools.stack.process import alive, kill_all

WRITER_IS_WAITING = "SELECT FROM pg_locks WHERE relation = 'games_chunk'::regclass AND NOT granted"


def test_a_player_with_every_socket_lingering_gets_another(stack, visit):
    ada = visit(stack.servers[0])
    game = ada.new_game()
    oldest, *_ = [ada.connect() for _ in range(LIMITS.sockets_per_account)]

    stack.servers[0].freeze()  # so that it cannot help by closing one
    ada.server = stack.servers[1]
    assert ada.connect().slide(game, 1)["game"]["seq"] == 1

    stack.servers[0].thaw()
    assert oldest.close_code() == 4429
    assert ada.socket.is_open()


def test_sigterm_answers_the_move_in_the_writer_then_closes_sockets_with_1012(stack, database, visit):
    server = stack.servers[0]
    ada = visit(server)
    game, idle, moving = ada.new_game(), ada.connect(), ada.connect()

    with database.transaction():
        database.execute("LOCK games_chunk IN SHARE MODE")  # holds the writer's statement up
        moving.send_slides(game, 1, 5)
        wait_for(lambda: database.execute(WRITER_IS_WAITING).rowcount, "the move to reach Postgres")
        os.kill(server.pid, signal.SIGTERM)
        assert idle.close_code() == 1012

    assert moving.wait("game", "error")["game"]["seq"] == 5
    assert moving.close_code() == 1012
    wait_for(lambda: not server.running, "the server to exit")
    assert server.returncode == 0
    ada.server = stack.servers[1]
    assert ada.stored_slides(game) == slides(1, 5)


def test_workers_exit_when_their_parent_is_killed(make_cluster):
    (server,) = make_cluster(servers=1, workers=0, serve_args=["--workers", "2"]).servers
    children = server.tree()[1:]
    assert len(children) >= 2
    os.kill(server.pid, signal.SIGKILL)
    try:
        wait_for(lambda: not any(map(alive, children)), "the workers to exit")
    finally:
        kill_all(children)
