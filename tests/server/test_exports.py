"""Exports take their turns apart from other requests."""

import asyncio
import threading
from types import SimpleNamespace
from uuid import uuid4

import httpx

from duel2048.server import runtime
from duel2048.server.limits import Limits
from duel2048.server.pooled import Pooled


async def test_a_replay_is_answered_while_exports_are_under_way(settings, monkeypatch):
    # A real one would outlive this test's event loop.
    monkeypatch.setattr(runtime, "current", lambda: SimpleNamespace(gateway=None))
    settings.RATE_LIMITS = False
    begun, may_end = threading.Event(), threading.Event()

    def application(environ, start_response):
        start_response("200 OK", [])
        if environ["PATH_INFO"].endswith("export"):
            begun.set()
            may_end.wait(60)
        yield b"{}"

    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(Limits(Pooled(application))), base_url="http://test"
    ) as http:
        exports = [asyncio.create_task(http.get("/api/v1/me/export")) for _ in range(20)]
        try:
            assert await asyncio.to_thread(begun.wait, 30)
            replay = await asyncio.wait_for(http.get(f"/api/v1/games/{uuid4()}/replay"), 30)
            assert (replay.status_code, any(export.done() for export in exports)) == (200, False)
        finally:
            may_end.set()
        assert {reply.status_code for reply in await asyncio.gather(*exports)} == {200}
