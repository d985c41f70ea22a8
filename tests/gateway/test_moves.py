"""Moves by socket, whichever path stores them."""

import psycopg
import pytest

from tests.support.live import start_live
from tests.support.scenes import invite_duel
from tools.stack import wait_for

A_ROW_IS_AWAITED = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


@pytest.mark.postgres
def test_a_move_that_the_writer_leaves_is_answered_before_later_frames(cluster, live_player):
    ada = live_player(cluster.url)
    socket, game = ada.socket(), ada.post("/games")["id"]
    socket.ask("input", game=game, seq=1, actions=["left"])  # so that the game is cached
    with (
        psycopg.connect(cluster.database_url) as holder,
        psycopg.connect(cluster.database_url, autocommit=True) as watcher,
    ):
        holder.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [game])
        socket.send("input", game=game, seq=2, actions=["down"], ref="held")
        socket.send("ping", ref="ping")
        socket.send("input", game=game, seq=3, actions=["right"], ref="next")
        wait_for(lambda: watcher.execute(A_ROW_IS_AWAITED).rowcount, "the plain path to wait for the row")
    replies = [socket.until(where=lambda frame: "ref" in frame) for _ in range(3)]
    assert [(reply["type"], reply["ref"]) for reply in replies] == [
        ("game", "held"),
        ("pong", "ping"),
        ("game", "next"),
    ]
    assert replies[2]["game"] == ada.get(f"/games/{game}")


@pytest.mark.postgres
def test_a_cached_game_takes_no_move_from_another_account(cluster, live_player):
    ada, bob = live_player(cluster.url), live_player(cluster.url)
    game = ada.post("/games")["id"]
    ada.socket().ask("input", game=game, seq=1, actions=["left"])
    assert bob.socket().ask("input", game=game, seq=2, actions=["down"])["type"] == "error"
    assert ada.get(f"/games/{game}")["seq"] == 1


@pytest.mark.postgres
def test_the_reply_to_a_duels_last_move_comes_before_its_result(cluster, live_player):
    ada, bob = live_player(cluster.url), live_player(cluster.url)
    game, _ = start_live(invite_duel(ada, bob), ada, bob)
    socket = ada.socket()
    with psycopg.connect(cluster.database_url) as database:
        database.execute("UPDATE games_game SET board = %s WHERE id = %s", [bytes([10, 10, *[0] * 14]), game["id"]])
    socket.send("input", game=game["id"], seq=1, actions=["left"])
    assert [socket.first()["type"] for _ in range(2)] == ["game", "duel"]
