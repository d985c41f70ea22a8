"""A short run passes. The same evidence with one fact changed does not, nor does a sabotaged server."""

from copy import deepcopy
from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.stacks import require_postgres
from tools.chaos import checker, report
from tools.chaos.__main__ import main
from tools.chaos.run import Plan, run
from tools.stack import Services

pytestmark = pytest.mark.timeout(600)

# This seed kills a server, a worker and Postgres, freezes a server, wipes and restarts Redis, and loses replies.
SHORT = Plan(seed=331989, faults=8, clients=12, gap=0.3, duel_seconds=3)


@pytest.fixture(scope="module")
def short_run():
    require_postgres()
    with Services(fsync=True) as services:
        return run(SHORT, services, print)


def test_a_short_run_loses_nothing(short_run):
    violations = checker.check(short_run.evidence)

    assert not any(violations.values()), "\n".join(report.verdicts(violations))
    assert len(short_run.struck) == SHORT.faults
    assert short_run.cuts.total()
    assert any(duel.rated for duel in short_run.evidence.ledger.duels)


class Scene:
    """A copy of the evidence, and in it a game that was played."""

    def __init__(self, evidence):
        self.ledger = deepcopy(evidence.ledger)
        self.evidence = checker.Evidence(deepcopy(evidence.diaries), self.ledger, [])
        played = ((duel, seat) for duel in self.ledger.duels for seat in duel.seats)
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


def ranks_swapped(scene):
    rows = scene.ledger.boards["duel-score", "all"]
    rows[:2] = replace(rows[1], rank=1), replace(rows[0], rank=2)


def second_duel_meanwhile(scene):
    scene.ledger.duels.append(scene.duel._replace(id="second", created_at=scene.duel.starts_at))


def refused_a_duel(scene):
    scene.diary.lockout = "PlayerBusy"


def never_told(scene):
    del scene.diary.results[scene.duel.id]


def told_another_result_first(scene):
    scene.diary.results[scene.duel.id].add(scene.duel.result._replace(winner="somebody"))


def nothing_played(scene):
    for diary in scene.evidence.diaries.values():
        diary.acknowledged = 0


@pytest.mark.parametrize(
    ("change", "invariant"),
    [
        (last_input_lost, checker.inputs_are_stored),
        (last_input_doubled, checker.inputs_are_stored),
        (inputs_out_of_order, checker.inputs_are_stored),
        (input_stamped_at_the_deadline, checker.no_input_is_late),
        (score_raised, checker.replays_verify),
        (ended_twice, checker.duels_end_once),
        (never_ended, checker.duels_end_once),
        (rating_raised, checker.ratings_equal_a_recount),
        (ranks_swapped, checker.boards_equal_a_recount),
        (second_duel_meanwhile, checker.nobody_is_in_two_duels),
        (refused_a_duel, checker.nobody_is_locked_out),
        (never_told, checker.results_are_known),
        (told_another_result_first, checker.results_are_known),
        (nothing_played, checker.everything_recovered),
    ],
)
def test_the_checker_sees_one_changed_fact(short_run, change, invariant):
    scene = Scene(short_run.evidence)
    change(scene)
    assert checker.check(scene.evidence)[invariant]


@pytest.mark.postgres
def test_the_command_fails_on_a_sabotaged_server_and_names_each_bug(capsys):
    caught_by = {
        "lose_moves": checker.inputs_are_stored,
        "overtime": checker.no_input_is_late,
        "wrong_winner": checker.winners_are_right,
        "count_twice": checker.ratings_equal_a_recount,
        "skip_boards": checker.boards_equal_a_recount,
    }

    status = main(["--faults", "0", "--clients", "12", "--duel-seconds", "3", "--sabotage", *caught_by])

    output = capsys.readouterr().out
    assert status == 1, output
    for invariant in caught_by.values():
        assert f"FAILED  {invariant.__doc__}" in output
    assert f"ok      {checker.replays_verify.__doc__}" in output
