from contextlib import ExitStack
from itertools import count

import psycopg
import pytest

from tests.stacks import SETTINGS, launch
from tests.support.raw import call
from tools.stack import Cluster

_hosts = count(2)


@pytest.fixture(scope="session")
def guarded(session_stack):
    """Two servers with the rate limits on, for this folder's tests, whose loopback addresses are no proxy's."""
    env = {"DUEL2048_RATE_LIMITS": "on", "DUEL2048_TRUSTED_PROXIES": "198.51.100.1"}
    return launch(session_stack, Cluster(workers=0, env=SETTINGS | env))


@pytest.fixture
def database(guarded):
    """For using up most of a limit without making hundreds of requests."""
    with psycopg.connect(guarded.database_url, autocommit=True) as connection:
        yield connection


@pytest.fixture
def address():
    """A loopback address whose limits no other test has touched."""
    return f"127.0.1.{next(_hosts)}"


@pytest.fixture
def guest(guarded):
    return call(guarded.url, "POST /auth/guest")[1]


@pytest.fixture
def keep():
    with ExitStack() as stack:
        yield stack.enter_context
