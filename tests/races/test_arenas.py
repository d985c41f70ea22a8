"""All that changes an arena, at once. A deadlock would show as `unavailable`."""

from datetime import timedelta
from functools import partial

import pytest

from duel2048.arenas import rounds
from duel2048.arenas.models import Arena, Standing
from duel2048.duels.models import Seat
from tests.support import tournaments
from tests.support.arenas import begin, counted, create, join, recount, under_way
from tests.support.bans import ban, warrant
from tests.support.players import Api
from tests.support.threads import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def call(player, method, path, body=None):
    return lambda: Api(player.token).request(method, path, body).status_code


def enter(player, arena):
    return call(player, "PUT", "/queue", {"arena": arena["id"]})


def hold(arena):
    return partial(rounds.run_round, arena["id"], timedelta(0))


def test_rounds_endings_bans_and_changes_of_arena(ada, new_player):
    arenas, players, banned = [create(ada), create(ada)], [new_player() for _ in range(8)], []
    warrant()
    for turn in range(4):
        free = [player for player in players if player not in banned]
        resignations = []
        for duel in under_way(ada, arenas[0]) + under_way(ada, arenas[1]):
            begin(duel, players, (turn, 5))
            loser = next(player for player in players if player.id == duel["players"][0]["user"]["id"])
            resignations.append(call(loser, "POST", f"/duels/{duel['id']}/resign"))
        entries = [enter(player, arenas[(place + turn) % 2]) for place, player in enumerate(free)]
        banned.append(free[-1])
        answers = at_once(*resignations, *entries, partial(ban, free[-1]), *map(hold, arenas * 2))
        assert set(answers) <= {200, 403, None, True, False}
        at_once(*map(hold, arenas * 2))
    assert Seat.objects.filter(duel__status="finished").exists()
    for arena in arenas:
        entered = Standing.objects.filter(arena=arena["id"]).order_by("number").values_list("user_id", flat=True)
        shown = [str(user_id) for user_id in entered if str(user_id) not in {player.id for player in banned}]
        assert counted(ada, arena) == recount(ada, arena, shown)


def test_no_duel_is_made_in_an_arena_that_has_finished(ada, new_player):
    for _ in range(6):
        arena = create(ada)
        join(arena, new_player(), new_player())
        at_once(hold(arena), call(ada, "DELETE", f"/arenas/{arena['id']}"))
        assert Arena.objects.get(id=arena["id"]).status == ("running" if under_way(ada, arena) else "finished")


@pytest.mark.parametrize("format", ["round_robin", "swiss", "knockout"])
def test_a_tournament_is_taken_on_by_many_at_once_while_duels_end_and_a_player_is_banned(ada, new_player, format):
    arena, players = create(ada, format=format, minutes=None), [new_player() for _ in range(6)]
    path, troubles = f"/arenas/{arena['id']}", [partial(ban, players[-1])]
    warrant()
    join(arena, *players)
    assert at_once(*[call(ada, "POST", f"{path}/start")] * 2) == [200, 200]
    for turn in range(12):
        resignations = []
        for duel in under_way(ada, arena):
            begin(duel, players, (turn, 5))
            loser = next(player for player in players if player.id == duel["players"][1]["user"]["id"])
            resignations.append(call(loser, "POST", f"/duels/{duel['id']}/resign"))
        answers = at_once(*resignations, *troubles, *[hold(arena)] * 2)
        answers += at_once(*(enter(player, arena) for player in players), *[hold(arena)] * 2)
        answers += at_once(*[hold(arena)] * 3)
        assert set(answers) <= {200, 403, 409, None, True, False}
        troubles = []
        if ada.get(path)["status"] == "finished":
            break
    assert ada.get(path)["status"] == "finished"
    assert tournaments.table(ada, arena) == tournaments.recount(ada, arena, [player.id for player in players[:-1]])
