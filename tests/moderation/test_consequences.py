"""What hiding a game and banning a host reach beyond the boards."""

from datetime import timedelta

import pytest

from duel2048.engine.board import DIRECTIONS
from duel2048.moderation.acts.players import end_timed_bans
from tests.support.accounts import register
from tests.support.arenas import create, every, join, sweep, under_way
from tests.support.bans import ban
from tests.support.boards import Moderator, finish_solo, win_solo
from tests.support.winning import send_all

pytestmark = pytest.mark.usefixtures("db", "clock")


def stats(player):
    return player.get(f"/users/{player.user}")["stats"]


def unfinished(player, size):
    return send_all(player, player.post("/games", {"size": size}), DIRECTIONS * 8)


def won_and_ended(player, size):
    return player.post(f"/games/{win_solo(player, size=size)['id']}/end")


def daily(player, size):
    return send_all(player, player.post("/games", {"daily": True}), DIRECTIONS)


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.parametrize("play", [lambda player, size: win_solo(player, size=size), won_and_ended, unfinished, daily])
def test_a_hidden_game_leaves_the_profile_until_it_is_restored(ada, play, size):
    finish_solo(ada, 8, size)
    without, game = stats(ada), play(ada, size)
    with_it, moderator = stats(ada), Moderator()
    act = moderator.do("hide", game["id"])
    assert stats(ada) == without != with_it
    moderator.do("reverse", act.id)
    assert stats(ada) == with_it


def test_a_game_that_ends_while_hidden_counts_only_once_restored(ada):
    without, game, moderator = stats(ada), unfinished(ada, 5), Moderator()
    moderator.do("hide", game["id"])
    ada.post(f"/games/{game['id']}/end")
    assert stats(ada) == without
    moderator.do("restore", game["id"])
    assert (stats(ada)["sizes"]["5"]["games"], stats(ada)["sizes"]["5"]["best_score"]) == (1, game["score"])


@pytest.mark.parametrize("ending", ["lifted", "run out"])
def test_a_banned_hosts_arena_is_unlisted_and_closed_for_as_long_as_the_ban(clock, ada, bob, ending):
    host = register("hal")
    arena = create(host, listed=True)
    join(arena, ada, bob)
    ban(host, clock.now() + timedelta(minutes=5))
    sweep(clock)
    shown = ada.get(f"/arenas/{arena['id']}")
    assert (every(ada, "/arenas"), under_way(ada, arena)) == ([], [])
    assert (shown["listed"], shown["status"]) == (False, "cancelled")
    ada.put("/queue", {"arena": arena["id"]}, "arena_closed")

    ban(host, None) if ending == "lifted" else clock.advance(300)
    end_timed_bans()
    (again,) = every(ada, "/arenas")
    assert (again["status"], again["version"] > shown["version"]) == ("running", True)
    join(arena, ada, bob)
    sweep(clock)
    assert len(under_way(ada, arena)) == 1
