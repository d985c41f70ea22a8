"""Points and pairing, which are pure."""

import random
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest

from duel2048.arenas.rules import Tally, Waiting, merit_of, pair_all
from duel2048.common.limits import LIMITS

NOW = datetime(2030, 1, 2, 12, tzinfo=UTC)


def pairs(*waiting, met=(), others_play=True):
    """Each who waits is (points, seconds waited), and is named by their place among the arguments."""
    last = {UUID(int=one): UUID(int=other) for pair in met for one, other in (pair, pair[::-1])}
    players = [
        Waiting(UUID(int=place), points, NOW - timedelta(seconds=waited), last.get(UUID(int=place)))
        for place, (points, waited) in enumerate(waiting)
    ]
    return [(one.user_id.int, other.user_id.int) for one, other in pair_all(players, NOW, others_play=others_play)]


@pytest.mark.parametrize(
    ("outcomes", "points", "streak"),
    [
        ("win draw loss", 3, False),
        ("win win", 4, True),
        ("win win win win", 12, True),
        ("win win draw win", 8, False),
        ("draw draw draw win draw", 4, False),
        ("win win loss win win", 8, True),
    ],
)
def test_points_are_doubled_on_a_streak(outcomes, points, streak):
    tally = Tally()
    for outcome in outcomes.split():
        tally = tally.after(outcome, 100)
    assert (tally.points, tally.streak, tally.score) == (points, streak, 100 * len(outcomes.split()))


def test_merit_orders_by_points_then_score_then_entry():
    last = LIMITS.players_per_arena - 1
    best_first = [(200_000, 0, last), (3, 0, last), (2, 2**40, 0), (2, 5, last), (2, 4, 0), (2, 4, 1), (0, 0, last)]
    merits = [merit_of(Tally(points, score), number) for points, score, number in best_first]
    assert merits == sorted(set(merits), reverse=True)
    assert 0 < merits[-1] < merits[0] < 2**63


def test_the_nearest_in_points_meet():
    assert pairs((0, 4), (9, 3), (1, 2), (400, 1)) == [(0, 2), (1, 3)]


def test_whoever_has_waited_longest_does_not_sit_out():
    assert pairs((0, 1), (0, 2), (50, 3)) == [(2, 1)]


def test_last_opponents_meet_again_only_for_want_of_anyone_else():
    assert pairs((0, 0), (0, 0), met=[(0, 1)], others_play=False) == [(0, 1)]
    assert pairs((0, 30), (0, 9.9), met=[(0, 1)]) == []
    assert pairs((0, 30), (0, 10), met=[(0, 1)]) == [(0, 1)]
    assert pairs((0, 30), (0, 20), (9, 0), met=[(0, 1)]) == [(0, 2)]


def test_two_who_have_just_met_are_not_left_over():
    waiting = (0, 6), (0, 5), (0, 4), (0, 3), (2, 2), (4, 1)
    assert pairs(*waiting, met=[(0, 1), (2, 3), (4, 5)]) == [(4, 0), (5, 2), (1, 3)]
    assert pairs((0, 6), (0, 5), (9, 4), (9, 3), (6, 2), (8, 1), met=[(4, 5)]) == [(0, 1), (4, 2), (5, 3)]


@pytest.mark.parametrize("count", [3, 5, 6, 7, 12, 21])
def test_only_an_odd_player_sits_out_and_never_twice_running(count):
    dice, now, out = random.Random(count), NOW, []
    players = {UUID(int=place): Waiting(UUID(int=place), 0, now) for place in range(count)}
    for _ in range(100):
        paired, now = pair_all(list(players.values()), now, others_play=False), now + timedelta(seconds=1)
        for pair in paired:
            winner, loser = dice.sample(pair, 2)
            players[winner.user_id] = Waiting(winner.user_id, winner.points + 2, now, loser.user_id)
            players[loser.user_id] = Waiting(loser.user_id, loser.points, now, winner.user_id)
        before, out = out, [player.user_id for player in players.values() if player.queued_at != now]
        assert len(out) == count % 2
        assert not set(out) & set(before)
