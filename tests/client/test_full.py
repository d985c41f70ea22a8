"""The bot waits for a full server however long that takes, whichever way it finds its duels."""

import asyncio
import re
import secrets
from functools import partial

import httpx
import pytest

from duel2048.client import Client, command
from tests.client.support import eventually

FULL = "The server is full. Waiting for room."
BUSY = {"status": 503, "code": "unavailable", "detail": "Full.", "cause": "busy", "retry_after_ms": 1}


@pytest.fixture
async def refused(monkeypatch):
    """The bot's first request to each route that a full server can refuse is refused, and it has no patience."""
    seen, send, own_loop = set(), httpx.AsyncClient.request, asyncio.get_running_loop()
    never = re.compile(r"GET /(config|me|duels/\*)$|.*/(ready|resign)$|DELETE /queue")

    async def request(self, method, url, **options):
        route = f"{method} " + re.sub(r"^(/(?:duels|invites|arenas))/[^/]+", r"\1/*", url.partition("/api/v1")[2])
        if route in seen or never.match(route) or asyncio.get_running_loop() is own_loop:
            return await send(self, method, url, **options)
        seen.add(route)
        return httpx.Response(503, json=BUSY)

    monkeypatch.setattr(httpx.AsyncClient, "request", request)
    monkeypatch.setattr(command, "Client", partial(Client, patience=0))
    return seen


async def resign(client, duel):
    async with client.join(duel.id) as live:
        await live.ready()
        await live.resign()


@pytest.mark.parametrize("way", ["--invite", "--create-invite", "--accept", "--arena"])
async def test_the_command_says_why_it_waits_and_plays(embedded, guest, refused, capsys, way):
    ada, name, said = await guest(embedded.url), f"b{secrets.token_hex(6)}", []
    await ada.register(f"a{name}", "correct horse battery", bot=True)

    def run(*options):
        options = ["--url", embedded.url, "--name", name, "--strength", "beginner", "--pace", "1", way, *options]
        return asyncio.create_task(asyncio.to_thread(command.main, options))

    def says(pattern):
        said.append(capsys.readouterr().out)
        return re.search(pattern, "".join(said))

    if way == "--invite":
        invite = await ada.create_invite()
        playing = run(invite.url, "--duels", "2")
        first = await ada.accepted(invite)
        await resign(ada, first)
        async with ada.join(first.id) as live:
            duel = await live.rematch()
    elif way == "--create-invite":
        playing = run("--duels", "1")
        await eventually(lambda: says(r"/i/\S+\n"))
        duel = await ada.accept_invite(says(r"/i/(\S+)")[1])
    elif way == "--accept":
        playing = run("--duels", "1")
        await eventually(lambda: says("Waiting for a challenge"))
        duel = await ada.accepted(await ada.create_invite(to=name))
    else:
        arena = await ada.create_arena("Contest", 5, bots=True)
        playing = run(arena.url)
        duel = await ada.arena_match(arena.id)
        await ada.end_arena(arena.id)
    await resign(ada, duel)
    assert await playing == 0
    assert says(FULL)
    assert "".join(said).count(FULL) == len(refused) > 1
