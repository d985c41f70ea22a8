"""A short run passes. The same evidence with one fact changed does not, nor does a sabotaged server."""

import dataclasses
from copy import deepcopy
from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.stacks import require_postgres
from tools.chaos import checker, report
from tools.chaos.__main__ import main
from tools.chaos.checks import clients, counts, duels, house, inputs
from tools.chaos.ledger import Board
from tools.chaos.run import KINDS_OF_DUEL, Plan, run

pytestmark = pytest.mark.timeout(600)

# Kills a server, a worker, a beat and Postgres, freezes a server, fills the disk, wipes Redis and loses replies.
SHORT = Plan(seed=3002, faults=8, clients=12, gap=0.3, duel_seconds=3)


@pytest.fixture(scope="module")
def short_run():
    require_postgres()
    return run(SHORT, print)


def test_a_short_run_loses_nothing(short_run):
    violations = checker.check(short_run.evidence)

    assert not any(violations.values()), "\n".join(report.verdicts(violations))
    assert len(short_run.struck) == SHORT.faults
    assert short_run.cuts.total()
    assert {duel.kind for duel in short_run.evidence.ledger.duels} == KINDS_OF_DUEL
    assert short_run.evidence.followed
    assert short_run.evidence.revocations
    assert any(duel.rated for duel in short_run.evidence.ledger.duels)


class Scene:
    """A copy of the evidence, and in it a game that was played."""

    def __init__(self, evidence):
        self.evidence = deepcopy(dataclasses.replace(evidence))  # without its playbacks
        self.ledger = self.evidence.ledger
        played = ((duel, seat) for duel in self.ledger.duels for seat in duel.players)
        self.duel, self.seat = max(played, key=lambda found: found[1].score)
        self.diary = self.evidence.diaries[self.seat.user]
        self.replay = self.ledger.replays[self.seat.game]


def last_input_lost(scene):
    scene.replay["actions"].pop()


def last_input_doubled(scene):
    scene.replay["actions"].append(scene.replay["actions"][-1])
    scene.diary.sent[scene.seat.game].discard((len(scene.replay["actions"]), scene.replay["actions"][-1]))


def inputs_out_of_order(scene):
    scene.replay["actions"].sort()


def input_stamped_at_the_deadline(scene):
    scene.replay["times_ms"][-1] = (scene.duel.ends_at - scene.duel.starts_at) // timedelta(milliseconds=1)


def score_raised(scene):
    scene.replay["score"] += 4


def ended_twice(scene):
    scene.ledger.endings[scene.duel.id] += 1


def never_ended(scene):
    scene.ledger.duels.append(scene.duel._replace(id="open", status="active", finished_at=None))


def rating_raised(scene):
    profile = scene.ledger.profiles[scene.seat.user]
    scene.ledger.profiles[scene.seat.user] = replace(profile, rating=profile.rating + 1)


def interrupted_and_rated(scene):
    scene.ledger.duels.append(scene.duel._replace(rated=True, interrupted=True))


def played_misjudged(scene):
    scene.ledger.duels.append(scene.duel._replace(played=not scene.duel.played))


def ranks_swapped(scene):
    rows = scene.ledger.boards[Board("duel-score", "all", "classic")]
    rows[:2] = replace(rows[1], rank=1), replace(rows[0], rank=2)


def second_duel_meanwhile(scene):
    scene.ledger.duels.append(scene.duel._replace(id="second", created_at=scene.duel.starts_at))


def refused_a_duel(scene):
    scene.diary.lockout = "PlayerBusy"


def never_told(scene):
    del scene.diary.results[scene.duel.id]


def told_another_result_first(scene):
    scene.diary.results[scene.duel.id].add(scene.duel.result._replace(winner="somebody"))


def result_given_twice(scene):
    scene.evidence.followed.append(scene.evidence.followed[0])


def arena_left_running(scene):
    scene.ledger.arenas[0] = scene.ledger.arenas[0]._replace(status="running")


def socket_left_open(scene):
    scene.evidence.revocations[0].closed_by = None


def nothing_played(scene):
    for diary in scene.evidence.diaries.values():
        diary.acknowledged = 0


@pytest.mark.parametrize(
    ("change", "invariant"),
    [
        (last_input_lost, inputs.inputs_are_stored),
        (last_input_doubled, inputs.inputs_are_stored),
        (inputs_out_of_order, inputs.inputs_are_stored),
        (input_stamped_at_the_deadline, inputs.no_input_is_late),
        (score_raised, inputs.replays_verify),
        (ended_twice, duels.duels_end_once),
        (never_ended, duels.duels_end_once),
        (rating_raised, counts.ratings_equal_a_recount),
        (interrupted_and_rated, duels.only_played_duels_count),
        (played_misjudged, duels.only_played_duels_count),
        (ranks_swapped, counts.boards_equal_a_recount),
        (second_duel_meanwhile, duels.nobody_is_in_two_duels),
        (refused_a_duel, clients.nobody_is_locked_out),
        (never_told, clients.results_are_known),
        (told_another_result_first, clients.results_are_known),
        (result_given_twice, clients.results_come_once),
        (arena_left_running, counts.standings_equal_a_recount),
        (socket_left_open, clients.revoked_sockets_close),
        (nothing_played, clients.everything_recovered),
    ],
)
def test_the_checker_sees_one_changed_fact(short_run, change, invariant):
    scene = Scene(short_run.evidence)
    change(scene)
    assert list(invariant(scene.evidence))


@pytest.mark.postgres
def test_the_command_fails_on_a_sabotaged_server_and_names_each_bug(capsys):
    caught_by = {
        "lose_moves": inputs.inputs_are_stored,
        "overtime": inputs.no_input_is_late,
        "wrong_winner": duels.winners_are_right,
        "seat_twice": duels.nobody_is_in_two_duels,
        "count_twice": counts.ratings_equal_a_recount,
        "skip_boards": counts.boards_equal_a_recount,
        "other_goal": duels.rules_are_kept,
        "hasty_house": house.the_house_plays_its_game,
        "lazy_ghosts": house.ghosts_repeat_their_games,
        "no_standings": counts.standings_equal_a_recount,
        "skip_results": clients.results_come_once,
        "keep_tokens": clients.revoked_tokens_stay_dead,
    }

    status = main(["--faults", "0", "--clients", "12", "--duel-seconds", "3", "--sabotage", *caught_by])

    output = capsys.readouterr().out
    assert status == 1, output
    for invariant in caught_by.values():
        assert f"FAILED  {invariant.__doc__}" in output
    assert f"ok      {inputs.replays_verify.__doc__}" in output
