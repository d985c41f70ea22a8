"""The real Caddy on deploy/Caddyfile, with a certificate from its own local authority."""

import socket
import ssl

import httpx
import pytest
from websockets.sync.client import connect

from tests.deploy.proxies import check_compression, check_replies_in_an_outage
from tests.ops.traffic import duels_under_way
from tests.stacks import require
from tools.stack import Process, free_port, wait_for
from tools.stack.programs import ROOT


@pytest.fixture
def away():
    """An address that refuses connections. It stays bound, so that no other test's server can take it."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{bound.getsockname()[1]}"


@pytest.fixture
def caddy_url(cluster, away, tmp_path, monkeypatch, request):
    """One of its two servers is away, as in a rolling restart. A parameter holds further changes to the file."""
    port, health_port = free_port(), free_port()
    config = (ROOT / "deploy/Caddyfile").read_text()
    for old, new in {
        **getattr(request, "param", {}),
        "admin off": f"admin off\n default_bind 127.0.0.1\n http_port {free_port()}\n https_port {port}",
        "server-1:8000": f"127.0.0.1:{cluster.servers[0].port}",
        "server-2:8000": away,
        ":2048": f":{health_port}",
    }.items():
        assert old in config
        config = config.replace(old, new)
    (tmp_path / "Caddyfile").write_text(config)
    env = {"DOMAIN": "127.0.0.1", "XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with Process([require("caddy"), "run"], tmp_path / "caddy.log", env) as caddy:
        wait_for(lambda: "certificate obtained" in caddy.output() or not caddy.running)
        authority = tmp_path / "caddy/pki/authorities/local/root.crt"
        assert caddy.running, caddy.tail()
        monkeypatch.setenv("SSL_CERT_FILE", str(authority))
        url, tls = f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=authority)
        wait_for(lambda: status_of(f"{url}/metrics", tls) == 404)
        wait_for(lambda: status_of(f"http://127.0.0.1:{health_port}/", tls) == 200)
        # A request can be sent there until each route has checked it, and a second round shows that the first is over.
        wait_for(lambda: failed_checks(caddy, away) >= 2 * config.count(away), "Caddy to find the server away")
        yield url


def failed_checks(caddy, address):
    return sum("health_checker.active" in line and address in line for line in caddy.output().splitlines())


def status_of(url, tls):
    try:
        return httpx.get(url, verify=tls).status_code
    except httpx.TransportError:
        return None


async def test_a_duel_is_played_through_caddy(caddy_url):
    async with duels_under_way(caddy_url, 1) as (first, _):
        pass
    assert await first.stored_actions(caddy_url) == first.acknowledged


def test_large_text_is_compressed(caddy_url):
    with httpx.Client(base_url=caddy_url, timeout=30) as client:
        check_compression(client)


ONLY_SOCKETS = {"proxy server-1:8000": "proxy server-2:8000", "lb_try_duration 5s": "lb_try_duration 1s"}


@pytest.mark.parametrize("caddy_url", [ONLY_SOCKETS], indirect=True)
def test_sockets_go_on_while_the_other_servers_are_away(caddy_url):
    with httpx.Client(base_url=caddy_url, timeout=30) as client:
        check_replies_in_an_outage(client)
    with connect(f"{caddy_url.replace('https', 'wss')}/ws/v1", open_timeout=30) as client:
        client.send('{"type": "auth", "token": null}')
        assert "hello" in client.recv(30)
