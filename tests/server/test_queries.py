"""A query that is built once gives what the ORM gives, on its first run and on later ones."""

from datetime import timedelta

import pytest
from django.db.models import Count

from duel2048.common.database import queries
from duel2048.common.database.lookups import keys
from duel2048.duels.models import Seat
from tests.support.scenes import invite_duel

RUNS = 8  # Postgres changes its plan after five


def seats_since(user_ids, since):
    return Seat.objects.filter(user__among=user_ids, created_at__gt=since, house=False).order_by("side")


def fields_of(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_objects_come_with_their_relations_from_one_statement(clock, ada, bob, django_assert_num_queries):
    invite_duel(ada, bob)
    built = queries.objects("duel", "user", "game")(seats_since)
    for players in [[ada, bob], [bob], [], [ada]] * (RUNS // 4):
        arguments = keys(player.user.id for player in players), clock.now() - timedelta(seconds=1)
        with django_assert_num_queries(1):
            found = [list(map(fields_of, (seat, seat.duel, seat.user, seat.game))) for seat in built(*arguments)]
        assert len(found) == len(players)
        assert found == [list(map(fields_of, (s, s.duel, s.user, s.game))) for s in seats_since(*arguments)]


def test_values_follow_the_arguments_of_each_run(clock, ada, bob):
    invite_duel(ada, bob)
    columns = ("user_id", "duel__ready_by", "duel__rated", "closed_at", Count("duel__seats"))
    built, ids = queries.values(*columns)(seats_since), keys([ada.user.id, bob.user.id])
    for seconds, count in [(-1, 2), (0, 0)] * (RUNS // 2):
        since = clock.now() + timedelta(seconds=seconds)
        assert built(ids, since) == list(seats_since(ids, since).values_list(*columns))
        assert len(built(ids, since)) == count


def test_text_stays_text_and_none_equals_nothing(ada):
    @queries.column("id")
    def named(name):
        return type(ada.user).objects.filter(username=name)

    assert [named(name) for name in ("0", "ada", "' OR ''='", "%s $1", None)] == [[], [ada.user.id], [], [], []]


def test_relations_out_of_order_are_refused(clock, db):
    with pytest.raises(AssertionError, match="is not"):
        queries.objects("user", "duel")(seats_since)(keys([]), clock.now())
