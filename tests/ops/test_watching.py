"""Health checks, metrics and logs, from real processes."""

import asyncio
import json
import re
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from tests.ops.traffic import duels_under_way
from tests.stacks import SETTINGS, launch
from tests.support.deadlines import run_out
from tools.stack import Cluster, free_port, wait_for
from tools.stack.programs import ROOT

BEARER = {"Authorization": "Bearer watch-me"}
WATCHED = {"DUEL2048_METRICS_TOKEN": "watch-me", "DUEL2048_LOG_FORMAT": "json"}
WORKER_PORT = free_port()
WORKER = f"http://127.0.0.1:{WORKER_PORT}"


@pytest.fixture(scope="module")
def watched():
    """`serve --workers 2` and a worker, on a Postgres and a Redis that may be broken."""
    cluster = Cluster(
        servers=1,
        env=SETTINGS | WATCHED,
        private=True,
        serve_args=["--workers", "2"],
        worker_args=["--metrics-port", str(WORKER_PORT)],
    )
    with ExitStack() as stack:
        yield launch(stack, cluster)


@pytest.fixture
def healthy(watched):
    wait_for(lambda: readyz(watched).json().get("status") == "ok")
    return watched


def readyz(deployment):
    return httpx.get(f"{deployment.url}/readyz", timeout=30)


def scrape(url):
    return httpx.get(f"{url}/metrics", headers=BEARER, timeout=30).raise_for_status().text


def total(text, name, **labels):
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def test_embedded_is_ready_and_has_no_metrics_by_default(embedded):
    wait_for(lambda: readyz(embedded).json() == {"status": "ok", "checks": {"database": "ok", "sweep": "ok"}})
    assert httpx.get(f"{embedded.url}/metrics", headers={"Authorization": "Bearer"}).status_code == 404


@pytest.mark.parametrize("header", [b"", b"Bearer wrong", b"watch-me", b"Bearer \xff"])
def test_metrics_need_the_token(healthy, header):
    for url in (healthy.url, WORKER):
        assert httpx.get(f"{url}/metrics", headers={"Authorization": header}).status_code == 401


async def test_metrics_count_what_happened_in_every_process(healthy):
    async with duels_under_way(healthy.url, 3) as duellists:
        during = await asyncio.to_thread(scrape, healthy.url)
    assert total(during, "duel2048_sockets") == 6
    assert total(during, "duel2048_duels", status="active") == 3
    run_out(healthy.env, *{duellist.live.duel.id for duellist in duellists})

    def everything():
        text = scrape(healthy.url) + scrape(WORKER)
        return total(text, "duel2048_duels_ended_total", reason="time") == 3 and text

    after = wait_for(everything)
    assert total(after, "duel2048_moves_total") == sum(len(d.acknowledged) for d in duellists)
    assert total(after, "duel2048_duel_late_seconds_count") == 3
    assert total(after, "duel2048_batch_size_count") == total(after, "duel2048_commit_seconds_count") > 0
    rules = (ROOT / "deploy/prometheus/alerts.yml").read_text()
    httpx.get(f"{healthy.url}/api/v1/nowhere")  # noqa: ASYNC210
    assert all(f"\n{name}" in scrape(healthy.url) + after for name in re.findall(r"duel2048_\w+", rules))


def test_a_killed_process_takes_its_sockets_off_the_count(healthy):
    server = healthy.servers[0]
    holders = {}
    with ExitStack() as stack:

        def open_another():
            socket = stack.enter_context(connect(server.ws_url, close_timeout=0))
            socket.send(json.dumps({"type": "auth", "token": None}))
            socket.recv(30)
            (holder,) = [
                process
                for process in server.tree()
                if any(c.raddr == socket.local_address for c in process.net_connections())
            ]
            holders[holder] = holders.get(holder, 0) + 1
            return len(holders) == 2

        wait_for(open_another, "a socket on each of the two processes")
        wait_for(lambda: total(scrape(server.url), "duel2048_sockets") == sum(holders.values()))
        victim, survivor = holders
        victim.kill()
        wait_for(lambda: total(scrape(server.url), "duel2048_sockets") == holders[survivor])


def test_logs_are_json_and_carry_the_request_id(healthy):
    request_id = httpx.get(f"{healthy.url}/api/v1/config?secret=sesame").headers["X-Request-Id"]
    wait_for(lambda: request_id in healthy.servers[0].output())
    lines = [json.loads(line) for process in healthy.processes for line in process.output().splitlines()]
    (line,) = [line for line in lines if line.get("request_id") == request_id]
    assert (line["path"], line["status"]) == ("/api/v1/config", 200)
    assert "sesame" not in json.dumps(line)


def test_without_redis_and_the_sweep_it_is_degraded_and_serves(healthy):
    healthy.workers[0].freeze()
    healthy.redis.freeze()
    try:
        with psycopg.connect(healthy.database_url) as db:
            db.execute("UPDATE common_heartbeat SET beat_at = now() - interval '1 minute'")
        checks = {"database": "ok", "redis": "down", "sweep": "late"}
        wait_for(lambda: readyz(healthy).raise_for_status().json() == {"status": "degraded", "checks": checks})
        assert httpx.post(f"{healthy.url}/api/v1/auth/guest").status_code == 201
    finally:
        healthy.redis.thaw()
        healthy.workers[0].thaw()


@pytest.mark.parametrize(("fault", "cure"), [("freeze", "thaw"), ("kill", "start")])
def test_without_postgres_it_is_alive_and_not_ready(healthy, fault, cure):
    wait_for(lambda: httpx.get(f"{WORKER}/readyz").status_code == 200)
    getattr(healthy.postgres, fault)()
    try:
        problem = wait_for(lambda: (reply := readyz(healthy)).status_code == 503 and reply.json())
        assert (problem["code"], problem["checks"]["database"]) == ("unavailable", "down")
        assert httpx.get(f"{healthy.url}/healthz").status_code == 200
        wait_for(lambda: 'duel2048_check_ok{check="database"} 0.0' in scrape(healthy.url))
    finally:
        getattr(healthy.postgres, cure)()
    wait_for(lambda: readyz(healthy).status_code == 200)
