import random
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection

from duel2048.common import clock as clock_module
from duel2048.common.database import queries
from duel2048.common.events import publishing
from duel2048.games import store
from tests.support.live import LivePlayer
from tests.support.players import Api, Player
from tests.support.queries import compare

pytest_plugins = ["tests.stacks"]


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller

    def advance(self, seconds):
        self._traveller.shift(timedelta(seconds=seconds))

    def move_to(self, moment):
        self._traveller.move_to(moment)

    def now(self):
        return datetime.now(UTC)


@pytest.fixture
def clock(monkeypatch):
    """Stops the clock, the database's included, at noon on a Wednesday."""
    monkeypatch.setattr(clock_module, "database_now", clock_module.now)
    with time_machine.travel(datetime(2030, 1, 2, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The health checks' threads keep their connections, and Postgres drops no database that has one."""
    yield
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND starts_with(datname, 'test_') AND pid <> pg_backend_pid()"
            )


@pytest.fixture(autouse=True)
def _queries_equal_the_orm(monkeypatch):
    monkeypatch.setattr(queries, "after_each_call", compare)


@pytest.fixture(autouse=True)
def published():
    """Events published so far. Commits happen only under `django_db(transaction=True)`."""
    events = []
    publishing.route_to(events.extend)
    yield events
    publishing.route_to(None)


@pytest.fixture(autouse=True)
def _same_tiles_each_run(request, monkeypatch):
    """On random tiles, a fixed list of slides now and then ends a game early. Servers' own seeds stay random."""
    dice = random.Random(request.node.nodeid)
    monkeypatch.setattr(store, "new_seed", lambda: dice.randbytes(store.SEED_BYTES))


@pytest.fixture
def nobody(db):
    """The API, called with no token."""
    return Api()


@pytest.fixture
def new_player(db):
    return Player.create


@pytest.fixture
def ada(new_player):
    return new_player("ada")


@pytest.fixture
def bob(new_player):
    return new_player("bob")


@pytest.fixture
def cyd(new_player):
    return new_player("cyd")


@pytest.fixture
def live_player():
    """Makes a `LivePlayer` of a running server, and closes its connections afterwards."""
    with ExitStack() as stack:
        yield lambda url, token=None: stack.enter_context(closing(LivePlayer(url, token)))
