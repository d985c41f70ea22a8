"""A query that is built once gives what the ORM gives, on its first run and on later ones."""

import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.models import Case, Count, Max, Value, When
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from duel2048.common.clock import now, now_ms
from duel2048.common.database import queries, sql
from duel2048.common.database.lookups import keys
from duel2048.duels.models import Seat
from duel2048.lobby.models import Invite
from tests.support.scenes import invite_duel


def seats_since(user_ids, since):
    return Seat.objects.filter(user__among=user_ids, created_at__gt=since, automatic=False).order_by("side")


def fields_of(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_objects_come_with_their_relations_from_one_statement(clock, ada, bob, django_assert_num_queries):
    invite_duel(ada, bob)
    built = queries.objects("duel", "user", "game")(seats_since)
    for players in ([ada, bob], [bob], [], [ada]):
        arguments = keys(player.user.id for player in players), clock.now() - timedelta(seconds=1)
        with django_assert_num_queries(1):
            found = [list(map(fields_of, (seat, seat.duel, seat.user, seat.game))) for seat in built(*arguments)]
        assert len(found) == len(players)
        assert found == [list(map(fields_of, (s, s.duel, s.user, s.game))) for s in seats_since(*arguments)]


def test_values_follow_the_arguments_of_each_run(clock, ada, bob):
    invite_duel(ada, bob)
    columns = ("user_id", "duel__ready_by", "duel__rated", "closed_at", Count("duel__seats"))
    built, ids = queries.values(*columns)(seats_since), keys([ada.user.id, bob.user.id])
    for seconds, count in ((-1, 2), (0, 0), (-1, 2)):
        since = clock.now() + timedelta(seconds=seconds)
        assert built(ids, since) == list(seats_since(ids, since).values_list(*columns))
        assert len(built(ids, since)) == count


def test_text_stays_text(ada):
    @queries.column("id")
    def named(name):
        return User.objects.filter(username=name)

    assert [named(name) for name in ("0", "ada", "' OR ''='", "%s $1", None)] == [[], [ada.user.id], [], [], []]


MISTAKES = {
    "tests it": lambda n: {"rated_duels": 1 if n else 2},
    "compares it": lambda n: {"guest": n == 3},
    "looks it up": lambda n: {"rated_duels": {3: 1}.get(n, 2)},
    "adds to it": lambda n: {"rated_duels": n + 1},
    "formats it": lambda n: {"username": f"player{n}"},
    "reads the clock": lambda n: {"banned_until__gt": now()},
    "reads the clock as a number": lambda n: {"rated_duels": now_ms() % 10},
    "branches on the clock": lambda n: {"guest": now().hour < 12},
    "reads Django's clock": lambda n: {"banned_until__gt": timezone.now()},
    "runs a query": lambda n: {"rated_duels": User.objects.count()},
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_body_that_would_hold_for_one_call_only_is_refused(db, mistake):
    with pytest.raises(queries.NotReusable):
        queries.column("id")(lambda n: User.objects.filter(**MISTAKES[mistake](n)))(3)


def test_none_and_booleans_mean_what_they_do_to_the_orm(clock, ada, bob):
    @queries.column("username")
    def banned_until(moment, backwards):
        return User.objects.filter(banned_until=moment).order_by("-username" if backwards else "username")

    for _ in range(2):
        assert banned_until(clock.now(), False) == []
        assert banned_until(None, False) == ["ada", "bob"]
        assert banned_until(None, True) == ["bob", "ada"]


def test_an_expression_comes_in_the_type_that_the_orm_gives(clock, ada):
    User.objects.update(banned_until=clock.now())
    latest = queries.column(Max("banned_until"))(lambda user_id: User.objects.filter(id=user_id))
    assert [latest(ada.user.id) for _ in range(2)] == [[clock.now()]] * 2


def test_the_suite_notices_a_query_that_has_come_to_differ_from_its_queryset(ada, bob):
    wanted = ["ada"]
    named = queries.column("id")(lambda: User.objects.filter(username=wanted[0]))
    named()
    wanted[0] = "bob"
    with pytest.raises(AssertionError, match="built once"):
        named()


def test_a_selected_constant_keeps_its_type_and_its_percent_signs(ada):
    @queries.values(Case(When(guest=True, then=1), default=-1), Value("100%s %"))
    def of(user_id):
        return User.objects.filter(id=user_id, username__startswith="ad")

    assert [of(ada.user.id) for _ in range(2)] == [[(-1, "100%s %")]] * 2


@pytest.mark.postgres
def test_a_kept_plan_can_use_a_partial_index(db, clock):
    @queries.column("code")
    def overdue(now):
        return Invite.objects.filter(status=Invite.Status.OPEN, expires_at__lte=now)

    overdue(clock.now())
    with connection.cursor() as cursor, CaptureQueriesContext(connection) as sent:
        cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL plan_cache_mode = force_generic_plan")
        overdue(clock.now())
        assert sent[-1]["sql"].startswith("EXECUTE")
        cursor.execute(f"EXPLAIN {sent[-1]['sql']}")
        assert "open_invites" in str(cursor.fetchall())


def test_relations_out_of_order_are_refused(clock, db):
    with pytest.raises(AssertionError, match="is not"):
        queries.objects("user", "duel")(seats_since)(keys([]), clock.now())


@pytest.mark.postgres
def test_a_plan_for_a_small_table_is_kept_but_not_for_long(db, monkeypatch):
    def how_it_reads():
        with connection.cursor() as cursor:
            call = sql.prepared(connection, "SELECT note FROM growing WHERE id = %s AND note LIKE 'n%%'")
            cursor.execute(f"EXPLAIN (FORMAT JSON) {call}", [1])
            return cursor.fetchone()[0][0]["Plan"]["Node Type"]

    seconds = time.monotonic() + sql.KEPT_SECONDS
    monkeypatch.setattr(sql, "time", SimpleNamespace(monotonic=lambda: seconds))
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE growing (id integer PRIMARY KEY, note text)")
        cursor.execute("INSERT INTO growing VALUES (0, 'note'); ANALYZE growing")
        assert how_it_reads() == "Seq Scan"
        cursor.execute("INSERT INTO growing SELECT n, 'note' FROM generate_series(1, 5000) AS n")
    assert how_it_reads() == "Seq Scan"
    seconds += sql.KEPT_SECONDS
    assert how_it_reads() == "Index Scan"


@pytest.mark.postgres
def test_behind_pgbouncer_nothing_is_kept_in_the_session(db, settings):
    settings.PGBOUNCER = True
    assert sql.prepared(connection, "SELECT 1") is None
