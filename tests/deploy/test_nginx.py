"""Two servers and a worker behind the real nginx, on deploy/nginx.conf, over TLS."""

import asyncio
import re
from contextlib import ExitStack

import httpx
import pytest

from duel2048.common.limits import RATES
from tests.deploy.proxies import check_compression, check_replies_in_an_outage
from tests.ops.traffic import duels_under_way, each_moves_again
from tests.stacks import launch
from tools.stack import Cluster, free_port


@pytest.fixture(scope="module")
def behind(nginx):
    """With the rate limits and the pace rule on, as a host runs it."""
    settings = {
        "DUEL2048_PUBLIC_URL": nginx.url,
        "DUEL2048_TRUSTED_PROXIES": "127.0.0.1",
        "DUEL2048_COUNTDOWN_SECONDS": "0",
        "DUEL2048_METRICS_TOKEN": "watch-me",
    }
    with ExitStack() as stack:
        cluster = launch(stack, Cluster(env=settings))
        nginx.serve(cluster)
        yield cluster


async def test_a_duel_is_played_and_its_sockets_stay_up(nginx, behind):
    async with duels_under_way(nginx.url, 1) as (first, second):
        greetings = [duellist.live.connection.hello for duellist in (first, second)]
        await first.live.react("👍")
        assert await second.live.until(lambda: second.live.reactions and second.live.opponent.seq, seconds=30)
        await each_moves_again([first, second])
        await first.live.resign()
        assert (await second.live.result()).winner == second.live.me.user.id
        assert [duellist.live.connection.hello for duellist in (first, second)] == greetings
    assert await second.stored_actions(nginx.url) == second.acknowledged


def test_limits_see_the_clients_own_address(nginx, behind):
    def ask(client, number):
        body = {"email": f"nobody{number}@example.org"}
        claim = {"X-Forwarded-For": f"192.0.2.{number}"}
        return client.post("/api/v1/auth/password-reset", json=body, headers=claim).status_code

    allowed = RATES.password_resets_per_address.count
    with nginx.client("127.0.0.2") as one, nginx.client("127.0.0.3") as another:
        assert [ask(one, number) for number in range(allowed + 1)] == [204] * allowed + [429]
        assert ask(another, allowed) == 204


def test_pages_are_served_as_https(nginx, behind):
    with nginx.client() as client:
        assert client.get("/").status_code == 200
        login = client.get("/admin/login/")
        assert "Secure" in login.headers["Set-Cookie"]
        assert "Strict-Transport-Security" in login.headers
    plain = httpx.get(f"http://127.0.0.1:{nginx.plain_port}/i/code")
    assert plain.headers["Location"] == "https://127.0.0.1/i/code"


def test_large_text_is_compressed(nginx, behind):
    with nginx.client() as client:
        check_compression(client)


def test_certbot_can_renew(nginx, behind):
    challenge = nginx.webroot / ".well-known/acme-challenge/token"
    challenge.parent.mkdir(parents=True)
    challenge.write_text("proof")
    assert httpx.get(f"http://127.0.0.1:{nginx.plain_port}/.well-known/acme-challenge/token").text == "proof"


def test_sockets_can_have_servers_of_their_own(nginx, behind, tmp_path):
    def without_sockets_servers(site):
        before, name, after = site.partition("upstream duel2048_sockets")
        return before + name + re.sub(r":800[12] ", f":{free_port()} ", after)

    apart = type(nginx)(tmp_path, nginx.certificate)
    apart.serve(behind, without_sockets_servers)
    try:
        with apart.client() as client:
            assert [client.get(path).status_code for path in ("/api/v1/config", "/ws/v1")] == [200, 503]
    finally:
        apart.stop()


def test_metrics_are_not_passed_on(nginx, behind):
    with nginx.client() as client:
        assert client.get("/metrics", headers={"Authorization": "Bearer watch-me"}).status_code == 404


async def test_a_rolling_restart_under_load_loses_no_move_and_ends_no_duel(nginx, behind):
    async with duels_under_way(nginx.url, 8) as duellists:
        greetings = [duellist.live.connection.hello for duellist in duellists]
        for process in behind.processes:
            await asyncio.to_thread(process.stop)
            assert process.returncode == 0
            await asyncio.to_thread(process.start)
            await each_moves_again(duellists)
        for duellist, greeting in zip(duellists, greetings, strict=True):
            assert duellist.live.connection.hello is not greeting  # it did lose its socket
            assert (await duellist.client.duel(duellist.live.duel.id)).status == "active"
    for duellist in duellists:
        assert await duellist.stored_actions(nginx.url) == duellist.acknowledged


def test_its_own_errors_have_the_apis_shape(nginx, behind):
    """The last test here, since it leaves the servers dead."""
    with nginx.client() as client:
        too_large = client.post("/api/v1/auth/login", content=b" " * 2_000_000)
        for server in behind.servers:
            server.kill()
        unavailable = client.get("/api/v1/openapi.json")
        check_replies_in_an_outage(client)
    for reply, status, code in ((too_large, 413, "too_large"), (unavailable, 503, "unavailable")):
        assert (reply.status_code, reply.json()["code"]) == (status, code)
        assert reply.headers["Content-Type"] == "application/problem+json"
    assert unavailable.headers["Retry-After"] == "1"
