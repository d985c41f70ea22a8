"""A running arena is often newer than Postgres's statistics, which then take it to be almost empty."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.plans import scans
from tools.bench.arena_fixtures import fill_arena

pytestmark = pytest.mark.postgres
PLAYERS = 400


def test_a_page_of_standings_reads_only_its_own_rows(db, nobody):
    fill_arena(PLAYERS)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE arenas_standing")
        rows = fill_arena(PLAYERS)
        for query in ("", f"around={rows[PLAYERS // 2].user.username}"):
            with CaptureQueriesContext(connection) as captured:
                nobody.get(f"/arenas/{rows[0].arena_id}/standings?limit=10&{query}")
            pages = [each["sql"] for each in captured if re.search(r'"merit".* ORDER BY (1|\S+merit)', each["sql"])]
            assert pages
            for statement in pages:
                cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {statement}")
                found = scans(cursor.fetchone()[0][0]["Plan"])
                read = [scan["Actual Rows"] for scan in found if scan.get("Relation Name") == "arenas_standing"]
                assert 0 < max(read) <= 20, statement
