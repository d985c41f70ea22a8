import pytest
from django.db import IntegrityError, transaction
from openskill.models import PlackettLuce

from accounts.models import User
from duel2048.duels.models import Seat
from leaderboard import record
from tests.support.boards import board, finish_duel, rating_of


def test_ratings_follow_openskill(ada, bob, clock):
    model = PlackettLuce()
    first, second = [model.rating()], [model.rating()]
    for scores in [(8, 4), (8, 4), (4, 4), (4, 8)]:
        before = {player.id: rating_of(player) for player in (ada, bob)}
        duel = finish_duel(clock, ada, bob, scores)
        first, second = model.rate([first, second], scores=list(scores))
        assert (rating_of(ada), rating_of(bob)) == (round(first[0].mu * 60), round(second[0].mu * 60))
        for side in duel["players"]:
            assert side["user"]["rating"] == before[side["user"]["id"]] + side["rating_change"]


def test_a_draw_between_equals_changes_nothing(ada, bob, clock):
    assert [side["rating_change"] for side in finish_duel(clock, ada, bob, (4, 4))["players"]] == [0, 0]


def test_a_draw_between_unequals_moves_them_towards_each_other(ada, bob, clock):
    """This holds the pin on openskill, whose code for ties is meant to give both players the same change."""
    finish_duel(clock, ada, bob)
    assert (rating_of(ada), rating_of(bob)) == (1658, 1342)
    finish_duel(clock, ada, bob, (4, 4))
    assert (rating_of(ada), rating_of(bob)) == (1627, 1373)  # by Weng and Lin's formula, 31 points


def test_an_invite_duel_is_not_rated(ada, bob, clock):
    finish_duel(clock, ada, bob, invited=True)
    assert (rating_of(ada), rating_of(bob)) == (1500, 1500)


def test_the_board_takes_a_player_at_their_fifth_duel_and_follows_them_down(ada, bob, clock, nobody):
    for _ in range(5):
        assert board("rating") == []
        finish_duel(clock, ada, bob)
    peak = rating_of(ada)
    assert board("rating") == [("ada", peak), ("bob", rating_of(bob))]
    finish_duel(clock, bob, ada)
    row = nobody.get("/leaderboards/rating")["results"][0]
    assert (row["game"], row["value"]) == (None, rating_of(ada))
    assert row["value"] < peak


def test_a_duel_cannot_be_rated_twice(ada, bob, clock):
    finish_duel(clock, ada, bob)
    sides = [(seat.user, seat.game) for seat in Seat.objects.all()]
    with pytest.raises(IntegrityError), transaction.atomic():
        record.duel(sides, winner=ada.user.id, quick=True, rated=True, now=clock.now())
    assert rating_of(ada) == 1658


@pytest.mark.parametrize(("quick", "statements"), [(False, 1), (True, 9)])
def test_recording_a_duel_takes_few_statements(ada, bob, clock, django_assert_num_queries, quick, statements):
    User.objects.update(rated_duels=5)
    finish_duel(clock, ada, bob)
    finish_duel(clock, ada, bob, invited=True)
    sides = [(seat.user, seat.game) for seat in Seat.objects.filter(duel__kind="invite")]
    with django_assert_num_queries(statements):
        record.duel(sides, winner=ada.user.id, quick=quick, rated=quick, now=clock.now())
