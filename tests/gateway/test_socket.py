"""The socket's manners, on the real stack. Two sockets are on different processes wherever that matters."""

from contextlib import ExitStack, closing

import pytest
from django.conf import settings

from tests.support.live import Socket, start_live
from tests.support.scenes import invite_duel


@pytest.fixture(scope="module")
def urls(request):
    """The real stack where there is one."""
    stack = request.getfixturevalue("embedded" if settings.EMBEDDED else "cluster")
    return stack.urls[0], stack.urls[-1]


@pytest.fixture
def ada(urls, live_player):
    return live_player(urls[0])


@pytest.fixture
def bob(urls, live_player):
    return live_player(urls[1])


@pytest.fixture
def bare(urls):
    with closing(Socket(urls[1])) as socket:
        yield socket


def test_a_first_frame_authenticates(bare, ada):
    hello = bare.ask("auth", token=ada.token)
    assert (hello["type"], hello["user"]["id"]) == ("hello", ada.id)


def test_a_bad_token_closes_with_4401(urls, bare):
    bare.send("auth", token="wrong")
    assert bare.close_code() == Socket(urls[0], "wrong").close_code() == 4401


def test_sockets_that_open_together_each_get_their_own_answer(urls, ada, bob):
    duel = invite_duel(ada, bob)["id"]
    secrets = [ada.token, "wrong", None, bob.token] * 4
    with ExitStack() as stack:
        sockets = [stack.enter_context(closing(Socket(urls[0]))) for _ in secrets]
        for socket, secret in zip(sockets, secrets, strict=True):
            socket.send("auth", token=secret)
        assert {socket.close_code() for socket in sockets[1::4]} == {4401}
        assert {socket.until("hello")["user"] for socket in sockets[2::4]} == {None}
        for player, theirs in ((ada, sockets[::4]), (bob, sockets[3::4])):
            hellos = [socket.until("hello") for socket in theirs]
            assert {(hello["user"]["id"], hello["duel"]["id"]) for hello in hellos} == {(player.id, duel)}


def test_anything_else_first_closes_with_4400(bare):
    bare.send("ping")
    assert (bare.close_code(), bare.unread) == (4400, [])


def test_silence_closes_with_4400(bare):
    assert bare.close_code() == 4400


def test_another_path_is_closed_with_a_code(urls):
    assert Socket(urls[0], path="/ws/v2").close_code() == 1008


def test_logging_out_closes_the_socket_on_any_process(urls, ada):
    socket = ada.socket(urls[1])
    ada.post("/auth/logout")
    assert socket.close_code() == 4401


def test_a_refusal_echoes_its_ref_and_leaves_the_socket_open(ada):
    socket = ada.socket()
    assert socket.ask("dance")["code"] == "invalid"
    assert socket.ask("input", game="none", seq=1, actions=["left"])["code"] == "not_found"
    assert socket.ask("ping")["type"] == "pong"


def test_frames_sent_ahead_are_answered_in_order(ada):
    socket, game = ada.socket(), ada.post("/games")["id"]
    for seq in range(1, 41):
        socket.send("input", game=game, seq=seq, actions=["undo" if seq == 20 else ("left", "down", "right")[seq % 3]])
    assert [socket.until("game")["game"]["seq"] for _ in range(40)] == list(range(1, 41))


def test_a_move_reaches_the_accounts_other_sockets_and_not_its_own(urls, ada):
    game = ada.post("/games")
    mover, other = ada.socket(), ada.socket(urls[1])
    played = mover.ask("input", game=game["id"], seq=1, actions=["left", "down"])["game"]
    assert other.until("game_changed", lambda frame: frame["game"]["seq"])["game"] == played
    ended = ada.post(f"/games/{game['id']}/end")
    assert mover.until("game_changed", lambda frame: frame["game"]["seq"])["game"] == ended


def test_one_player_on_two_sockets_cannot_fork_a_game(urls, ada, bob):
    game, _ = start_live(invite_duel(ada, bob), ada, bob)
    sockets, stored = {"left": ada.socket(), "down": ada.socket(urls[1])}, []
    for seq in range(1, 21):
        for action, socket in sockets.items():
            socket.send("input", game=game["id"], seq=seq, actions=[action], ref=seq)
        replies = [socket.until(where=lambda frame, seq=seq: frame.get("ref") == seq) for socket in sockets.values()]
        assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", "seq_conflict"]
        assert replies[0]["game"] == replies[1]["game"]
        stored += [step["action"] for reply in replies for step in reply.get("steps", [])]
    ada.post(f"/duels/{game['duel']}/resign")
    assert ada.get(f"/games/{game['id']}/replay")["actions"] == stored


def test_hello_holds_the_unfinished_duel_and_the_last_ended_one(ada, bob):
    first = ada.post(f"/duels/{invite_duel(ada, bob)['id']}/resign")
    second = invite_duel(ada, bob)
    hello = ada.socket().hello
    assert (hello["duel"]["id"], hello["last_duel"]["id"]) == (second["id"], first["id"])
    assert hello["duel"]["game"]["player"] == ada.id


def test_both_ends_of_an_invite_hear_of_it(ada, bob):
    hers, his = ada.socket(), bob.socket()
    invite = ada.post("/invites", {"to": his.hello["user"]["username"]})
    assert hers.until("invite")["invite"] == invite
    assert his.until("invite")["invite"] == bob.get(f"/invites/{invite['code']}")  # its link leads to his server
    bob.delete(f"/invites/{invite['code']}")
    assert hers.until("invite")["invite"]["status"] == "declined"


def test_a_spectator_sees_scores_and_emoji_but_no_board_and_cannot_play(bare, ada, bob):
    duel = invite_duel(ada, bob)
    game, _ = start_live(duel, ada, bob)
    assert bare.ask("auth", token=None)["user"] is None
    assert bare.ask("subscribe", duel=duel["id"])["duel"]["game"] is None
    ada.send(game, "left", "down")
    assert bare.until("progress")["seq"] == 2
    ada.post(f"/duels/{duel['id']}/reactions", {"emoji": "🔥"})
    assert bare.until("reaction")["emoji"] == "🔥"
    assert bare.ask("react", duel=duel["id"], emoji="👍")["code"] == "unauthenticated"
    assert bare.ask("input", game=game["id"], seq=3, actions=["up"])["code"] == "unauthenticated"
    ada.post(f"/duels/{duel['id']}/resign")
    assert bare.duel(status="finished")["game"] is None
    assert "board" not in str(bare.unread)


def test_unsubscribing_stops_a_spectators_events_but_not_a_players(urls, live_player, ada, bob):
    duel = invite_duel(ada, bob)
    gone, staying, player = live_player(urls[1]).socket(), live_player(urls[1]).socket(), bob.socket()
    for socket in (gone, staying, player):
        socket.ask("subscribe", duel=duel["id"])
    for socket in (gone, player):
        assert socket.ask("unsubscribe", duel=duel["id"])["type"] == "ok"
    ada.post(f"/duels/{duel['id']}/resign")
    assert staying.duel(status="aborted")["version"] == player.duel(status="aborted")["version"]
    gone.ask("ping")
    assert gone.unread == []
