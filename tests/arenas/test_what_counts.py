"""Duels that were not played, draws, and duels that the server spoiled."""

from uuid import UUID

import pytest

from duel2048.arenas.models import Arena
from duel2048.duels.models import Duel
from duel2048.moderation.acts.results import set_voided
from tests.support.arenas import begin, join, play, sweep
from tests.support.bans import warrant


def row(player, arena, *fields):
    me = player.get(f"/arenas/{arena['id']}")["me"]
    return tuple(me[field] for field in fields)


def meet(clock, arena, *players):
    clock.advance(10)
    join(arena, *players)
    sweep(clock)
    return join(arena, players[0])[0]["duel"]


def draw(clock, arena, *players):
    begin(duel := meet(clock, arena, *players), players)
    sweep(clock, 200)
    return duel


def test_a_friend_who_resigns_is_worth_one_point_once(clock, arena, ada, bob, cyd):
    first, *_ = [play(clock, arena, ada, bob, moves=9) for _ in range(3)]
    assert row(ada, arena, "points", "wins", "walkovers", "streak") == (1, 0, 3, False)
    assert row(bob, arena, "points", "losses", "walkovers") == (0, 0, 0)
    play(clock, arena, ada, cyd, moves=0)
    set_voided(warrant(), UUID(first["id"]), voided=True)
    assert row(ada, arena, "points", "walkovers") == (2, 3)


@pytest.mark.parametrize("ready", [True, False])
def test_a_leader_who_leaves_a_pairing_loses_the_streak(clock, arena, ada, bob, cyd, ready):
    play(clock, arena, ada, bob), play(clock, arena, ada, bob)
    duel = meet(clock, arena, ada, cyd)
    if ready:
        cyd.post(f"/duels/{duel['id']}/ready")
    ada.post(f"/duels/{duel['id']}/resign")
    assert (row(ada, arena, "points", "streak"), row(cyd, arena, "points")) == ((4, False), (int(ready),))


def test_a_walkover_leaves_a_streak_as_it_is(clock, arena, ada, bob):
    for moves in (10, 10, 0, 10):
        play(clock, arena, ada, bob, moves)
    assert row(ada, arena, "points", "streak") == (2 + 2 + 1 + 4, True)


def test_a_draw_after_a_draw_pays_nothing_even_across_a_walkover(clock, arena, ada, bob):
    draw(clock, arena, ada, bob), draw(clock, arena, ada, bob)
    play(clock, arena, ada, bob, moves=0)
    draw(clock, arena, ada, bob)
    assert [row(player, arena, "points", "draws") for player in (ada, bob)] == [(2, 3), (1, 3)]


@pytest.mark.parametrize("moves", [0, 10])
def test_an_interrupted_duel_counts_for_nothing(clock, arena, ada, bob, moves):
    play(clock, arena, ada, bob), play(clock, arena, ada, bob)
    begin(duel := meet(clock, arena, ada, bob), (ada, bob), (50, 50), moves)
    Duel.objects.filter(id=duel["id"]).update(interrupted=True)
    ada.post(f"/duels/{duel['id']}/resign")
    assert [row(player, arena, "points", "score", "streak") for player in (ada, bob)] == [(4, 0, True), (0, 0, False)]


def test_a_recount_pays_duels_from_before_the_upgrade_as_they_were_paid(clock, arena, ada, bob):
    play(clock, arena, ada, bob, moves=0)
    draw(clock, arena, ada, bob), draw(clock, arena, ada, bob)
    Arena.objects.update(all_paid_until=clock.now())
    set_voided(warrant(), UUID(play(clock, arena, ada, bob)["id"]), voided=True)
    assert row(ada, arena, "points", "wins", "draws", "walkovers") == (4, 1, 2, 0)
