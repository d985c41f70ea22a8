"""A socket's ordinary moves skip the consumer. Nothing that a client sees may show it."""

from uuid import UUID, uuid4

import msgspec
import psycopg
import pytest
from hypothesis import given
from msgspec import UNSET

from duel2048.common.parsing import parse_id, parse_object
from duel2048.engine import game as engine
from duel2048.games.shapes import game_changed
from duel2048.games.state import GameState
from duel2048.gateway import frames, shortcut
from duel2048.play.inputs import Inputs, parse_inputs
from duel2048.play.replies import reply_to
from duel2048.play.rules import advance
from tests.support.fuzzing import cases, damaged
from tools.stack import wait_for

SOUND = b'{"type":"input","game":"%b","seq":12,"actions":["up","undo"],"ref":"a\\u0001"}' % str(UUID(int=7)).encode()
A_ROW_IS_AWAITED = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


def meanings(message):
    try:
        quick = shortcut._decode(message)
    except (msgspec.MsgspecError, ValueError):
        return None, None
    frame = parse_object(message, "frame")
    return (
        (quick.type, quick.game, (quick.seq, quick.actions), quick.ref),
        (frame["type"], parse_id(frame, "game"), parse_inputs(frame), frame.get("ref", UNSET)),
    )


@cases(500)
@given(damaged(SOUND))
def test_what_it_reads_the_consumer_reads_the_same(message):
    quick, careful = meanings(message)
    assert quick == careful


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"0001", b"0000"), (b"12", b"0"), (b"12", b"2147483648"), (b'"up","undo"', b""), (b"{", b'{"x":1,')],
)
def test_it_leaves_what_the_consumer_would_refuse_or_must_check(old, new):
    assert meanings(SOUND)[0] == ("input", UUID(int=7), (12, ["up", "undo"]), "a\1")
    assert meanings(SOUND.replace(old, new)) == (None, None)


@pytest.mark.parametrize("ref", [UNSET, 7, 'a "quoted" %b'])
def test_its_reply_is_the_consumers_byte_for_byte(ref):
    state = GameState(uuid4(), uuid4(), None, "c", "t", 0, None, False, engine.new_game(bytes(32)), b"", 0, None, None)
    outcome = advance(state, Inputs(1, ["left", "left", "left", "down"]), 1000, 0)
    played = reply_to(outcome)
    assert frames.played(game_changed(outcome.state).game_json, outcome.steps, ref) == frames.encode(
        frames.GameFrame(played.game, played.steps, played.stopped), ref
    )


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
