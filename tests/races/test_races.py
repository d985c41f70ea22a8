"""Real threads on Postgres. Each race is run several times, since one run shows one order."""

from datetime import timedelta

import pytest
from django.utils import timezone

from duel2048.duels.locking import settle
from duel2048.duels.models import Duel, Seat
from duel2048.games.models import Game
from tests.support.players import Api
from tests.support.scenes import NEARLY_WON, invite_duel, set_board
from tests.support.threads import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]
ROUNDS = 6


@pytest.fixture(autouse=True)
def _start_at_once(settings):
    settings.COUNTDOWN_SECONDS = settings.PACE = 0


@pytest.fixture
def trios(new_player):
    return [(new_player(), new_player(), new_player()) for _ in range(ROUNDS)]


def call(player, method, path, body=None):
    return lambda: Api(player.token).request(method, path, body).json()


def move(player, game, *actions, seq=1):
    return call(player, "POST", f"/games/{game['id']}/inputs", {"seq": seq, "actions": actions})


def begin(ada, bob):
    path = f"/duels/{invite_duel(ada, bob)['id']}"
    return path, [player.post(f"{path}/ready")["game"] for player in (ada, bob)]


def codes(replies):
    return sorted(reply.get("code", "ok") for reply in replies)


def test_both_players_moving(trios):
    for ada, bob, _ in trios:
        path, games = begin(ada, bob)
        first, second = at_once(move(ada, games[0], "left", "down"), move(bob, games[1], "left", "down"))
        assert first["steps"] == second["steps"]
        assert [player["seq"] for player in ada.get(path)["players"]] == [2, 2]


def test_one_player_sending_different_moves(trios):
    for ada, bob, _ in trios:
        _, games = begin(ada, bob)
        replies = at_once(move(ada, games[0], "left"), move(ada, games[0], "up"))
        assert codes(replies) == ["ok", "seq_conflict"]
        assert replies[0]["game"] == replies[1]["game"] == ada.get(f"/games/{games[0]['id']}")


def test_both_getting_ready(trios):
    for ada, bob, _ in trios:
        path = f"/duels/{invite_duel(ada, bob)['id']}"
        replies = at_once(call(ada, "POST", f"{path}/ready"), call(bob, "POST", f"{path}/ready"))
        assert sorted(reply["status"] for reply in replies) == ["active", "waiting"]


def test_two_people_accepting_one_invite(trios):
    for ada, bob, cyd in trios:
        path = f"/invites/{ada.post('/invites')['code']}/accept"
        assert codes(at_once(call(bob, "POST", path), call(cyd, "POST", path))) == ["invite_closed", "ok"]
    assert Duel.objects.count() == ROUNDS


def test_two_people_accepting_each_others_invites(trios):
    for ada, bob, _ in trios:
        mine, theirs = (f"/invites/{host.post('/invites')['code']}/accept" for host in (ada, bob))
        assert codes(at_once(call(ada, "POST", theirs), call(bob, "POST", mine))) == ["ok", "player_busy"]


def test_both_asking_for_the_rematch(trios):
    for ada, bob, _ in trios:
        path, _ = begin(ada, bob)
        ada.post(f"{path}/resign")
        replies = at_once(call(ada, "POST", f"{path}/rematch"), call(bob, "POST", f"{path}/rematch"))
        assert [reply["next"] for reply in replies if reply["next"]] == [ada.get(path)["next"]]
    assert Duel.objects.count() == 2 * ROUNDS


def test_two_players_each_queueing_twice(trios):
    for ada, bob, _ in trios:
        replies = at_once(*(call(player, "PUT", "/queue") for player in (ada, ada, bob, bob)))
        (duel,) = ada.get("/duels")["results"]
        assert {reply["duel"]["id"] for reply in replies if reply["status"] == "matched"} == {duel["id"]}
        assert {player["user"]["id"] for player in duel["players"]} == {ada.id, bob.id}


def test_queueing_while_accepting(trios):
    for ada, bob, cyd in trios:
        path = f"/invites/{ada.post('/invites')['code']}/accept"
        cyd.put("/queue")
        accepted, queued = at_once(call(bob, "POST", path), call(bob, "PUT", "/queue"))
        seat = Seat.objects.get(user=bob.user)
        assert queued["duel"]["id"] == str(seat.duel_id)
        assert accepted.get("code") == ("player_busy" if seat.duel.kind == "quick" else None)
        cyd.delete("/queue")


def test_moves_against_the_deadline(trios):
    for ada, bob, _ in trios:
        path, games = begin(ada, bob)
        duel = Seat.objects.get(game=games[0]["id"]).duel
        ends_at = timezone.now() + timedelta(seconds=0.15)
        Duel.objects.filter(id=duel.id).update(ends_at=ends_at, due_at=ends_at)
        Game.objects.filter(duel_id=duel.id).update(ends_at=ends_at)

        def play_until_refused(ada=ada, game=games[0]):
            acknowledged = 0
            while "steps" in (reply := move(ada, game, "left", seq=acknowledged + 1)()):
                acknowledged += 1
            return acknowledged, reply

        def settle_until_over(duel=duel):
            while not settle(duel.id)[duel.id].duel.over:
                pass

        (acknowledged, refusal), _ = at_once(play_until_refused, settle_until_over)
        stored = Game.objects.get(id=games[0]["id"])
        assert (refusal["code"], stored.seq) == ("game_over", acknowledged)
        assert not acknowledged or stored.last_input_at < ends_at
        assert ada.get(path)["winner"] == (ada.id if stored.score else None)


def test_both_building_2048(trios):
    for ada, bob, _ in trios:
        path, games = begin(ada, bob)
        for game in games:
            set_board(game, NEARLY_WON)
        replies = at_once(move(ada, games[0], "left"), move(bob, games[1], "left"))
        assert codes(replies) == ["game_over", "ok"]
        duel = ada.get(path)
        assert [reply["game"]["player"] for reply in replies if reply["game"]["won"]] == [duel["winner"]]
        assert (duel["reason"], sum(player["series_wins"] for player in duel["players"])) == ("tile", 1)
