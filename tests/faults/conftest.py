from contextlib import ExitStack

import httpx
import psycopg
import pytest

from tests.faults.visitor import Visitor
from tests.stacks import launch
from tools.stack import Cluster, wait_for

SETTINGS = {"DUEL2048_COUNTDOWN_SECONDS": "0"}


def readiness(server):
    return httpx.get(f"{server.url}/readyz", timeout=20, trust_env=False, verify=False).json()


@pytest.fixture(scope="package")
def breakable_cluster():
    with ExitStack() as stack:
        yield launch(stack, Cluster(env=SETTINGS, private=True))


@pytest.fixture
def stack(breakable_cluster):
    """Two servers, a worker, Postgres and Redis. Whatever the last test broke is running again."""
    cluster = breakable_cluster
    for part in (cluster.postgres, cluster.redis, *cluster.processes):
        part.thaw() if part.running else part.start()
    for server in cluster.servers:
        wait_for(lambda server=server: readiness(server)["checks"]["database"] == "ok", "the database")
    return cluster


@pytest.fixture
def database(stack):
    """A look at Postgres that, unlike a request, settles no duel."""
    with psycopg.connect(stack.database_url, autocommit=True) as connection:
        yield connection


@pytest.fixture
def visit():
    with ExitStack() as visitors:
        yield lambda server: visitors.enter_context(Visitor(server)).enter("register")


@pytest.fixture
def rivals(stack, visit):
    """Two players, each with a socket to a different server."""
    players = [visit(server) for server in stack.servers]
    for player in players:
        player.connect()
    return players
