"""A duel counts only if it was played, and one that was not is a leave for whoever kept it from that."""

import pytest

from accounts.models import User
from duel2048.duels.models import Seat
from leaderboard.models import RatingChange
from tests.support.boards import Moderator, board, finish_duel, meet
from tests.support.scenes import NEARLY_WON, invite_duel, make_moves, quick_duel, set_board, start


def end(clock, first, second, moves, resigner=None):
    """A quick duel in which each makes so many moves. Unless one resigns, it runs out of time."""
    duel = meet(clock, first, second)
    start(clock, duel, first, second)
    for player, count in zip((first, second), moves, strict=True):
        make_moves(duel, player, moves=count)
    if resigner:
        return resigner.post(f"/duels/{duel['id']}/resign")
    clock.advance(180)
    return first.get(f"/duels/{duel['id']}")


def parts(duel):
    return list(Seat.objects.filter(duel_id=duel["id"]).order_by("side").values_list("part", flat=True))


def must_wait(player):
    waits = player.request("PUT", "/queue").status_code == 429
    player.delete("/queue")
    return waits


@pytest.mark.parametrize(
    ("moves", "resigns", "expected"),
    [
        ((10, 10), False, ["done", "done"]),
        ((10, 10), True, ["done", "done"]),
        ((10, 9), False, ["done", "failed"]),
        ((0, 0), False, ["failed", "failed"]),
        ((0, 0), True, ["done", "failed"]),
        ((9, 15), True, ["done", "failed"]),
    ],
)
def test_it_takes_ten_moves_each(clock, ada, bob, moves, resigns, expected):
    duel, played = end(clock, ada, bob, moves, bob if resigns else None), min(moves) >= 10
    assert (duel["status"], duel["played"], duel["rated"], parts(duel)) == ("finished", played, played, expected)
    assert [player["rating_change"] is not None for player in duel["players"]] == [played] * 2


def test_it_is_unknown_until_the_end_and_false_if_aborted(clock, ada, bob):
    duel = quick_duel(ada, bob)
    assert duel["played"] is None
    ada.post(f"/duels/{duel['id']}/ready")
    left = bob.post(f"/duels/{duel['id']}/resign")
    assert (left["played"], left["rated"], parts(left)) == (False, False, ["done", "failed"])


def test_slides_that_change_nothing_are_no_moves(clock, ada, bob):
    duel = quick_duel(ada, bob)
    _, game = start(clock, duel, ada, bob)
    make_moves(duel, ada)
    set_board(game, [[2, 0, 0, 0], *[[0] * 4] * 3])
    bob.send(game, *["left"] * 15)
    assert bob.post(f"/duels/{duel['id']}/resign")["played"] is False


def test_building_the_goal_is_enough(clock, ada, bob):
    duel = quick_duel(ada, bob)
    game, _ = start(clock, duel, ada, bob)
    set_board(game, NEARLY_WON)
    ada.send(game, "left")
    ended = bob.get(f"/duels/{duel['id']}")
    assert (ended["reason"], ended["played"], ended["rated"]) == ("tile", True, True)


def test_an_unplayed_duel_keeps_its_winner_and_its_scores(clock, ada, bob):
    duel = end(clock, ada, bob, (20, 0))
    assert (duel["winner"], duel["reason"], duel["rated"]) == (ada.id, "time", False)
    assert board("duel-score") == [("ada", duel["players"][0]["score"])]


def test_friends_who_resign_put_nobody_on_the_rating_board(clock, ada, new_player):
    for friend in (new_player(), new_player()):
        for _ in range(3):
            end(clock, ada, friend, (0, 0), friend)
        assert must_wait(friend)
    me = ada.get("/me")
    assert (me["rating"], me["provisional"], board("rating"), must_wait(ada)) == (1500, True, [], False)


def test_leaving_just_as_the_other_gets_ready_costs_no_rating(clock, ada, bob):
    path = f"/duels/{quick_duel(ada, bob)['id']}"
    ada.post(f"{path}/ready")
    bob.post(f"{path}/ready")
    left = ada.post(f"{path}/resign")
    assert (left["winner"], left["played"], left["rated"], ada.get("/me")["rating"]) == (bob.id, False, False, 1500)


def test_sitting_still_is_a_leave_and_adds_to_aborts(clock, ada, bob, cyd):
    ada.post(f"/duels/{quick_duel(ada, cyd)['id']}/resign")
    for _ in range(2):
        end(clock, ada, bob, (9, 10))
    assert (must_wait(ada), must_wait(bob)) == (True, False)


def test_resigning_a_duel_that_was_played_or_a_private_one_is_no_leave(clock, ada, bob):
    for _ in range(3):
        end(clock, ada, bob, (10, 10), ada)
        private = invite_duel(ada, bob)
        start(clock, private, ada, bob)
        ada.post(f"/duels/{private['id']}/resign")
    assert not must_wait(ada)


def test_a_void_duel_is_no_step_out_of_provisional(clock, ada, bob):
    duels, mo = [finish_duel(clock, ada, bob) for _ in range(5)], Moderator()
    ranked = board("rating")
    assert len(ranked) == 2
    for _ in range(2):
        mo.do("void", duels[0]["id"])
        assert (ada.get("/me")["provisional"], bob.get("/me")["provisional"], board("rating")) == (True, True, [])
        mo.do("reinstate", duels[0]["id"])
        assert (ada.get("/me")["provisional"], board("rating")) == (False, ranked)


def test_a_duel_that_was_voided_under_an_older_version_is_not_counted_twice(clock, ada, bob):
    duel, mo = finish_duel(clock, ada, bob), Moderator()
    mo.do("void", duel["id"])
    RatingChange.objects.update(counted=True)
    User.objects.exclude(is_staff=True).update(rated_duels=1)
    mo.do("reinstate", duel["id"])
    assert User.objects.get(id=ada.id).rated_duels == 1
