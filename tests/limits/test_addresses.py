"""The rate on an address, which no test could outrun through a real socket on a busy machine."""

from types import SimpleNamespace

from duel2048.common.limits import RATES, allowance
from duel2048.server import limits


async def test_an_address_past_its_rate_is_refused_whatever_it_claims(monkeypatch):
    monkeypatch.setattr(allowance, "time", SimpleNamespace(monotonic=lambda: 1000.0))
    per_address = allowance.Allowances(RATES.requests_per_address)
    monkeypatch.setattr(limits, "_per_address", per_address)
    monkeypatch.setattr(limits.runtime, "current", lambda: SimpleNamespace(gateway=None))

    async def status_for(address, claim):
        sent = []

        async def send(event):
            sent.append(event)

        headers = [(b"x-forwarded-for", claim), (b"content-length", b"999999")]
        request = {"method": "POST", "path": "/", "raw_path": b"/", "headers": headers, "client": (address, 1)}
        await limits.Limits(None)(request | {"type": "http"}, None, send)
        return sent[0]["status"]

    for _ in range(RATES.requests_per_address.count - 1):
        per_address.spend("127.0.0.2")
    assert await status_for("127.0.0.2", b"192.0.2.1") == 413
    per_address.spend("127.0.0.2")  # a wait of under a millisecond is forgiven
    assert await status_for("127.0.0.2", b"192.0.2.2") == 429
    assert await status_for("127.0.0.3", b"127.0.0.2") == 413
