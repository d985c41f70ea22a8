"""A running deployment that makes no new duels, as when another of its servers has said that it is full."""

from contextlib import contextmanager

import httpx

from tests.support.deadlines import database_of
from tools.stack import wait_for


@contextmanager
def full(deployment):
    def all_say(state):
        return all(httpx.get(f"{url}/readyz").json()["checks"].get("load") == state for url in deployment.urls)

    with database_of(deployment.env) as run:
        run("INSERT INTO common_heartbeat (name, beat_at) VALUES ('full', '2999-01-01 00:00:00')")
    try:
        wait_for(lambda: all_say("full"), "the servers to be full")
        yield
    finally:
        with database_of(deployment.env) as run:
            run("DELETE FROM common_heartbeat WHERE name = 'full'")
        wait_for(lambda: all_say(None), "the servers to have room")
