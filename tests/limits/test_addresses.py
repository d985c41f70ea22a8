"""What the server makes of a client's address, with no socket: no test could outrun its rate on a busy machine."""

from types import SimpleNamespace

import pytest

from duel2048.common.limits import RATES, allowance
from duel2048.server import limits


@pytest.fixture
def refuse(monkeypatch):
    """Gives the start of the reply to a request whose body is too large."""
    monkeypatch.setattr(limits.runtime, "current", lambda: SimpleNamespace(gateway=None))

    async def refuse(address, *headers):
        sent = []

        async def send(event):
            sent.append(event)

        request = {"type": "http", "method": "POST", "path": "/", "raw_path": b"/", "client": (address, 1)}
        await limits.Limits(None)(request | {"headers": [*headers, (b"content-length", b"999999")]}, None, send)
        return sent[0]

    return refuse


async def test_an_address_past_its_rate_is_refused_whatever_it_claims(refuse, monkeypatch):
    monkeypatch.setattr(allowance, "time", SimpleNamespace(monotonic=lambda: 1000.0))

    async def status_for(address, claim):
        return (await refuse(address, (b"x-forwarded-for", claim)))["status"]

    for _ in range(RATES.requests_per_address.count - 1):
        await refuse("198.51.100.2")
    assert await status_for("198.51.100.2", b"192.0.2.1") == 413
    await refuse("198.51.100.2")  # a wait of under a millisecond is forgiven
    assert await status_for("198.51.100.2", b"192.0.2.2") == 429
    assert await status_for("198.51.100.3", b"198.51.100.2") == 413


@pytest.mark.parametrize(("peer", "taken"), [("127.0.0.9", True), ("127.0.0.10", False), ("::1", False)])
async def test_a_request_id_is_taken_from_a_trusted_proxy_alone(refuse, settings, peer, taken):
    settings.TRUSTED_PROXIES = ["127.0.0.9/32"]
    reply = await refuse(peer, (b"x-request-id", b"given"), (b"x-forwarded-for", b"127.0.0.9"))
    assert (dict(reply["headers"])[b"x-request-id"] == b"given") is taken


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "client"),
    [
        ([], "127.0.0.1", ["192.0.2.1"], "192.0.2.1"),
        ([], "::1", ["2001:db8::1"], "2001:db8::1"),
        ([], "::ffff:127.0.0.1", ["192.0.2.1"], "192.0.2.1"),
        ([], "127.0.0.1", ["192.0.2.9, 192.0.2.1"], "192.0.2.1"),
        ([], "127.0.0.1", ["192.0.2.9", "192.0.2.1"], "192.0.2.1"),
        ([], "127.0.0.1", ["192.0.2.9, 127.0.0.5"], "127.0.0.5"),
        ([], "127.0.0.1", [], "127.0.0.1"),
        ([], "192.0.2.7", ["192.0.2.1"], "192.0.2.7"),
        (["10.0.0.0/8"], "127.0.0.1", ["192.0.2.1"], "127.0.0.1"),
        (["10.0.0.0/8"], "10.0.0.1", ["192.0.2.9, 192.0.2.1, 10.0.0.2"], "192.0.2.1"),
    ],
)
async def test_by_default_a_proxy_on_this_machine_is_believed_about_the_last_hop(
    refuse, settings, caplog, trusted, peer, forwarded, client
):
    settings.TRUSTED_PROXIES = trusted
    await refuse(peer, *((b"x-forwarded-for", each.encode()) for each in forwarded))
    assert caplog.records[-1].client == client
