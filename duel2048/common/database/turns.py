"""A lock for a rule that no one row can guard."""

from django.db import connection


def take_turn(name: str) -> None:
    """Wait until no other transaction has this turn, and keep it to the end of this one. SQLite has one writer."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [f"duel2048 {name}"])
