"""A column is widened under statements that Postgres has prepared, of each kind."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections, transaction

from duel2048.common.database import sql
from duel2048.common.database.postgres import AsyncPostgres
from duel2048.common.errors import DATABASE_DOWN

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]
READ = "SELECT note FROM widening WHERE id = %s"
WIDEN = "ALTER TABLE widening ALTER note TYPE varchar(200)"


@pytest.fixture
def elsewhere():
    """Calls a function on a second connection."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda function, *args: thread.submit(function, *args).result()
        thread.submit(connections.close_all).result()


@pytest.fixture(autouse=True)
def table(transactional_db):
    connection.close()
    sql.run("CREATE TABLE widening AS SELECT 1 AS id, 'note'::varchar(20) AS note", [])
    yield
    connection.close()
    sql.run("DROP TABLE widening", [])


def read_in_transaction():
    with transaction.atomic():
        return sql.fetch(READ, [1])


def test_a_read_is_answered_as_before(elsewhere):
    sql.fetch(READ, [1])
    elsewhere(sql.run, WIDEN, [])
    assert sql.fetch(READ, [1]) == [("note",)]


def test_one_transaction_is_told_to_try_again_and_no_other_connection_fails(elsewhere):
    read_in_transaction()
    elsewhere(read_in_transaction)
    elsewhere(sql.run, WIDEN, [])
    with pytest.raises(DATABASE_DOWN):
        read_in_transaction()
    assert read_in_transaction() == elsewhere(read_in_transaction) == [("note",)]


def test_a_statement_that_psycopg_prepared_is_prepared_again(elsewhere, monkeypatch):
    options = connection.settings_dict["OPTIONS"] | {"server_side_binding": True, "prepare_threshold": 0}
    monkeypatch.setitem(connection.settings_dict, "OPTIONS", options)
    connection.close()
    sql.run(READ, [1])
    elsewhere(sql.run, WIDEN, [])
    with pytest.raises(DATABASE_DOWN):
        sql.run(READ, [1])
    assert sql.run(READ, [1]) == [("note",)]


async def test_the_writers_connection_answers_as_before(elsewhere):
    postgres = AsyncPostgres()
    try:
        await postgres.fetch(READ, [1])
        elsewhere(sql.run, WIDEN, [])
        assert await postgres.fetch(READ, [1]) == [("note",)]
    finally:
        await postgres.close()
