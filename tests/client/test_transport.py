"""Replies that a healthy server does not give on demand."""

import asyncio
import subprocess
import sys

import pytest

from duel2048.client import Client, errors
from tests.client.support import ScriptedServer
from tools.stack import free_port
from tools.stack.programs import ROOT

NOON = "2030-01-01T12:00:00.000Z"
DONE = (204, {}, "")


def problem(status, code, headers=None, **extras):
    return status, headers or {}, {"status": status, "code": code, "detail": "No.", **extras}


@pytest.fixture
def scripted(closing):
    async def make(*replies):
        server = await closing(ScriptedServer(*replies))
        return await closing(Client(server.url, "token")), server

    return make


@pytest.fixture
def waits(monkeypatch):
    asked, sleep = [], asyncio.sleep

    async def record(seconds):
        asked.extend([seconds] if seconds else [])
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", record)
    return asked


@pytest.mark.parametrize(
    ("refusal", "seconds"),
    [
        (problem(429, "rate_limited", {"Retry-After": 7}), 7),
        (problem(429, "rate_limited", {"Retry-After": 7}, retry_after_ms=6500), 6.5),
        (problem(503, "unavailable", {"Retry-After": 2}), 2),
        ((429, {"Retry-After": 3}, "<h1>A proxy's page</h1>"), 3),
        ((503, {"Retry-After": 4}, "<h1>A proxy's page</h1>"), 4),
    ],
)
async def test_retry_after_is_honoured(scripted, waits, refusal, seconds):
    client, server = await scripted(DONE, refusal, DONE)
    await client.leave_queue()
    await client.leave_queue()
    assert (waits, len(server.requests)) == ([seconds], 3)


async def test_a_full_server_is_waited_for_even_by_a_call_that_must_not_be_doubled(scripted, waits, caplog):
    full = problem(503, "unavailable", cause="busy", retry_after_ms=4000)
    client, server = await scripted(full, full, problem(409, "limit_reached"))
    with pytest.raises(errors.LimitReached):
        await client.create_game()
    assert (waits, len(server.requests)) == ([4, 4], 3)
    assert "The server is full" in caplog.text


async def test_a_wait_beyond_the_patience_is_raised_at_once(scripted, waits):
    client, _ = await scripted(problem(429, "rate_limited", {"Retry-After": 3600}))
    with pytest.raises(errors.RateLimited) as raised:
        await client.guest()
    assert (raised.value.retry_after, waits) == (3600, [])


@pytest.mark.parametrize("failure", [None, (502, {}, "Bad Gateway"), problem(503, "unavailable")])
async def test_an_unknown_outcome_is_retried_only_where_that_is_safe(scripted, waits, failure):
    client, server = await scripted(DONE, failure, DONE, failure)
    await client.leave_queue()
    await client.leave_queue()
    with pytest.raises((errors.Unreachable, errors.Unavailable)):
        await client.create_game()
    assert server.requests == ["DELETE /api/v1/queue"] * 3 + ["POST /api/v1/games"]


async def test_a_server_that_never_answered_gets_no_patience(waits):
    async with Client(f"http://127.0.0.1:{free_port()}") as client:
        with pytest.raises(errors.Unreachable, match="connection refused"):
            await client.config()
        with pytest.raises(errors.Unreachable, match="connection refused"):
            await client.connect().__aenter__()
    assert waits == []


@pytest.mark.parametrize(
    "reply",
    [
        (200, {}, "<html>"),
        (404, {}, "<html>"),
        (404, {}, {"error": 1}),
        (200, {}, [1]),
        (200, {}, "[" * 9000),
    ],
)
async def test_another_site_is_a_bad_reply(scripted, reply):
    client, _ = await scripted(reply)
    with pytest.raises(errors.BadReply):
        await client.config()


async def test_a_redirect_is_named_and_not_followed(scripted):
    client, server = await scripted((301, {"Location": "/elsewhere"}, ""))
    with pytest.raises(errors.BadReply, match="redirects to /elsewhere"):
        await client.me()
    assert len(server.requests) == 1


async def test_a_code_from_a_newer_server_is_a_plain_refusal(scripted):
    client, _ = await scripted(problem(409, "brand_new", surprise=1))
    with pytest.raises(errors.Refusal) as raised:
        await client.me()
    assert (type(raised.value), raised.value.code) == (errors.Refusal, "brand_new")


async def test_paging_stays_on_the_client_s_own_server(scripted):
    elsewhere = f"http://127.0.0.1:{free_port()}/api/v1/me/tokens?cursor=abc"
    token = {"id": "1", "name": "one", "created_at": NOON, "last_used_at": NOON}
    first = {"results": [token | {"surprise": 1}], "next": elsewhere}
    client, server = await scripted((200, {}, first), (200, {}, {"results": [], "next": None}))
    assert [token.name async for token in client.tokens()] == ["one"]
    assert server.requests[1] == "GET /api/v1/me/tokens?cursor=abc"


@pytest.mark.parametrize(("name", "sent"), [("a/b?c", "a%2Fb%3Fc"), ("..", "%2E%2E")])
async def test_a_name_stays_one_segment_of_the_path(scripted, name, sent):
    client, server = await scripted(problem(404, "not_found"))
    with pytest.raises(errors.NotFound):
        await client.user(name)
    assert server.requests == [f"GET /api/v1/users/{sent}"]


def test_the_client_loads_no_django():
    check = "import sys, duel2048.client; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
