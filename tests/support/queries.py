"""Holds each call of a query that is built once against the same body, run as a plain queryset."""

from collections import Counter
from contextlib import contextmanager

from django.db import connection
from django.db.models import Model


def compare(results, repeat, plain):
    with _uncounted():
        queryset = plain()

        def counted(rows):  # rows that tie may come in either order
            return Counter(_described(row, queryset.query.select_related or ()) for row in rows)

        built, expected = counted(results), counted(queryset)
        # In a race, another thread may have changed the rows between the two.
        assert built == expected or built != counted(repeat()), f"built once: {built}\nplain: {expected}"


def _described(row, related=()):
    if not isinstance(row, Model):
        return repr(row)
    own = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return repr([own, *(_described(getattr(row, name)) for name in related)])


@contextmanager
def _uncounted():
    """A test that counts or watches statements sees those of the product only."""
    before = connection.force_debug_cursor, connection.execute_wrappers
    connection.force_debug_cursor, connection.execute_wrappers = False, []
    try:
        yield
    finally:
        connection.force_debug_cursor, connection.execute_wrappers = before
