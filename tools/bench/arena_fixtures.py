"""Arenas and their standings, made straight in the database."""

import random

from accounts.models import User
from duel2048.arenas.models import Arena, Standing
from duel2048.arenas.rules import Tally, merit_of
from duel2048.common import clock
from tools.bench.fixtures import BATCH, FAR_OFF, make_users

_tallies = random.Random(0)


def make_arena(host: User, **more: object) -> Arena:
    """Its start is far off, and its duels do not run out of time."""
    now = clock.now()
    times = {"created_at": now, "starts_at": now + FAR_OFF, "ends_at": now + 2 * FAR_OFF, "seconds": 3600}
    return Arena.objects.create(
        name="Bench", host=host, listed=False, bots=False, status="scheduled", mode="", **times, **more
    )


def fill_arena(players: int) -> list[Standing]:
    """A new arena with that many standings, best first."""
    users, rows = make_users(players), []
    arena = make_arena(users[0])
    for number, user in enumerate(users):
        tally = Tally(points=_tallies.randrange(40), score=_tallies.randrange(50_000))
        rows.append(Standing(arena=arena, user=user, entered_at=arena.created_at, number=number, **tally._asdict()))
        rows[-1].merit = merit_of(tally, number)
    return sorted(Standing.objects.bulk_create(rows, BATCH), key=lambda row: -row.merit)
