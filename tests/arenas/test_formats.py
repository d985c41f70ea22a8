"""The formats as pure values, played out from 2 to 64 players with seeded results."""

import random
from collections import Counter
from itertools import combinations

import pytest

from duel2048.arenas import swiss
from duel2048.arenas.formats import KNOCKOUT, ROUND_ROBIN, SWISS, Meeting, Progress
from duel2048.arenas.verdicts import BYE, Attempt, Verdict, draws_in, of_duels, points_of

SIZES = range(2, 65)
WIN, LOSS, DRAW = Attempt(True, 0), Attempt(True, 1), Attempt(True, None)
NOBODY_CAME, VOID = Attempt(False, None), Attempt(True, 0, voided=True)
ANYTHING = (WIN, WIN, LOSS, LOSS, DRAW, Attempt(False, 0), Attempt(False, 1), NOBODY_CAME, VOID)


def play_out(format, players, duels=ANYTHING, rounds=None, gone=()):
    chance, meetings = random.Random(players), []
    for number in range(1, format.rounds_for(players, rounds) + 1):
        pairs = format.pair(Progress(players, meetings, gone))
        if not pairs:
            break
        assert sorted(filter(None, sum(pairs, ()))) == sorted(set(filter(None, sum(pairs, ()))))
        for pair in pairs:
            attempts, verdict = [], None if pair[1] else BYE
            while verdict is None:
                attempts.append(chance.choice(duels))
                verdict = of_duels(format, attempts)
            winner = None if verdict.winner is None else pair[verdict.winner]
            meetings.append(Meeting(number, *pair, winner, points_of(verdict, draws_in(attempts))))
    return Progress(players, meetings)


def pairs_of(progress):
    return sorted((each.first, each.second) for each in progress.meetings if each.second)


def byes_of(progress):
    return Counter(each.first for each in progress.meetings if not each.second)


def test_a_round_robin_has_every_pair_once():
    for players in SIZES:
        progress, seeds = play_out(ROUND_ROBIN, players), range(1, players + 1)
        assert pairs_of(progress) == list(combinations(seeds, 2))
        assert byes_of(progress) == Counter(seeds if players % 2 else ())


@pytest.mark.parametrize("rounds", [None, 20])
def test_swiss_repeats_no_pair_and_gives_nobody_two_byes(rounds):
    for players in SIZES:
        progress = play_out(SWISS, players, rounds=rounds)
        assert len(pairs_of(progress)) == len(set(pairs_of(progress))) == progress.round * (players // 2)
        assert list(byes_of(progress).values()) == [1] * progress.round * (players % 2)
        assert rounds or 2 ** (progress.round - 1) < players <= 2**progress.round


def test_swiss_leaves_at_most_one_who_has_won_every_round():
    for players in SIZES:
        progress = play_out(SWISS, players, (WIN, LOSS))
        assert list(progress.points().values()).count(2 * progress.round) <= 1


def test_swiss_pairs_equals_in_points_whenever_it_can():
    progress = play_out(SWISS, 64, (WIN, LOSS), rounds=4)
    for each in progress.meetings:
        points = Progress(64, [earlier for earlier in progress.meetings if earlier.round < each.round]).points()
        assert points[each.first] == points[each.second]


def test_swiss_begins_with_the_upper_half_against_the_lower_and_a_bye_for_the_last():
    assert SWISS.pair(Progress(7)) == [(1, 4), (2, 5), (3, 6), (7, None)]


def test_swiss_leaves_out_those_who_are_gone():
    assert {seed for seed, _, _ in play_out(SWISS, 6, gone={2}).sides()} == {1, 3, 4, 5, 6}
    assert SWISS.pair(Progress(2, gone={2})) == []


def test_swiss_looks_further_when_all_who_are_near_have_met():
    met = {pair for other in range(2, 40) for pair in ((1, other), (other, 1))}
    assert (1, 40) in swiss.pair({seed: 40 - seed for seed in range(1, 41)}, met)


def test_a_knockout_has_one_winner_and_gives_its_byes_to_the_top_seeds():
    for players in SIZES:
        progress = play_out(KNOCKOUT, players)
        losers = [
            seed for each in progress.meetings for seed in (each.first, each.second) if seed not in (each.winner, None)
        ]
        (champion,) = set(range(1, players + 1)) - set(losers)
        assert len(losers) == players - 1
        assert KNOCKOUT.pair(progress) == []
        assert sorted(byes_of(progress).elements()) == list(range(1, 2**progress.round - players + 1))
        assert [seed for seed, reached in KNOCKOUT.tiebreaks(progress).items() if reached > progress.round] == [
            champion
        ]


def test_the_best_seeds_of_a_knockout_meet_last():
    for players in SIZES:
        progress = play_out(KNOCKOUT, players, [WIN])
        for each in progress.meetings:
            assert each.second in (None, 2 ** (progress.round - each.round + 1) + 1 - each.first)


def test_ties_go_by_the_duels_between_the_tied_or_by_opponents_points():
    won = [(1, 2), (2, 3), (2, 4), (1, 3), (4, 1), (3, 4)]
    progress = Progress(4, [Meeting(1, winner, loser, winner, (2, 0)) for winner, loser in won])
    assert [ROUND_ROBIN.tiebreaks(progress)[seed] for seed in (1, 2, 3, 4)] == [2, 0, 2, 0]
    assert [SWISS.tiebreaks(progress)[seed] for seed in (1, 2, 3, 4)] == [8, 8, 10, 10]


@pytest.mark.parametrize(
    ("format", "attempts", "verdict"),
    [
        (SWISS, [], None),
        (SWISS, [DRAW], Verdict("draw")),
        (SWISS, [VOID], Verdict("void")),
        (SWISS, [NOBODY_CAME], Verdict("absent")),
        (SWISS, [Attempt(False, 1)], Verdict("walkover", 1)),
        (KNOCKOUT, [DRAW, DRAW, VOID], None),
        (KNOCKOUT, [DRAW, DRAW, LOSS], Verdict("win", 1)),
        (KNOCKOUT, [DRAW, DRAW, DRAW], Verdict("seed", 0)),
        (KNOCKOUT, [NOBODY_CAME], Verdict("seed", 0)),
    ],
)
def test_what_a_pairs_duels_decide(format, attempts, verdict):
    assert of_duels(format, attempts) == verdict
