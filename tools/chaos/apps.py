"""Apps that are let in by OAuth, open a socket, are revoked, and go on trying their tokens."""

import asyncio
import base64
import hashlib
import json
import random
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from duel2048.client import Client
from duel2048.client.addresses import API_PATH
from duel2048.client.connection import BAD_TOKEN
from duel2048.client.errors import ClientError
from tools.chaos.club import Club

AT_ONCE = 3
WAYS = ("given back", "revoked by its player")
# A server checks its sockets' tokens every 2 s. Only an answer that needed the database counts.
ANSWERS_ALLOWED = 20
ASK_EVERY_SECONDS = 0.5
_LOST = (httpx.TransportError, OSError, WebSocketException)


@dataclass
class Revocation:
    """One that was acknowledged."""

    token: str
    way: str
    uses: int = 0  # requests that a server took afterwards
    closed_by: str | None = None


class Apps:
    def __init__(self, club: Club, server_urls: Sequence[str]) -> None:
        self.revocations: list[Revocation] = []
        self._club, self._server_urls = club, server_urls
        self._http = httpx.AsyncClient(base_url=club.url + API_PATH, timeout=5, trust_env=False)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def keep_revoking(self, players: Sequence[Client]) -> None:
        """Until the club has closed."""

        async def one_after_another() -> None:
            while self._club.open:
                async with self._club.noting_trouble("an app"):
                    with suppress(*_LOST, httpx.HTTPStatusError):  # a fault got in the way, so it starts again
                        await self._let_in_and_revoke(random.choice(players))
                await asyncio.sleep(random.random())

        await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))

    async def try_all_again(self) -> None:
        """With every part running."""
        for revocation in self.revocations:
            await self._try(revocation)

    async def _let_in_and_revoke(self, player: Client) -> None:
        name = f"app-{secrets.token_hex(4)}"
        token = await self._let_in(player, name)
        async with connect(f"ws{self._club.url.removeprefix('http')}/ws/v1", proxy=None, close_timeout=1) as socket:
            await socket.send(json.dumps({"type": "auth", "token": token}))
            username = json.loads(await asyncio.wait_for(socket.recv(), 5))["user"]["username"]
            await self._uses_of(token)  # so that a server which remembers tokens has this one
            await asyncio.sleep(random.random())
            if (way := random.choice(WAYS)) == "given back":
                await self._call("POST", "/oauth/revoke", data={"token": token})
            else:
                (token_id,) = [each.id async for each in player.tokens() if each.name == name]
                await self._call("DELETE", f"/me/tokens/{token_id}", headers=_bearer(player.token))
            self.revocations.append(revocation := Revocation(token, way))
            _, revocation.closed_by = await asyncio.gather(self._try(revocation), _until_closed(socket, username))

    async def _let_in(self, player: Client, name: str) -> str:
        app, verifier = {"client_id": name, "redirect_uri": "http://127.0.0.1/"}, secrets.token_urlsafe(32)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
        asking = app | {"response_type": "code", "code_challenge": challenge, "code_challenge_method": "S256"}
        grant = await self._call("POST", "/oauth/grants", json=asking, headers=_bearer(player.token))
        code = httpx.URL(grant.json()["redirect"]).params["code"]
        form = app | {"grant_type": "authorization_code", "code": code, "code_verifier": verifier}
        return str((await self._call("POST", "/oauth/token", data=form)).json()["access_token"])

    async def _call(self, method: str, path: str, **options: Any) -> httpx.Response:
        reply = await self._http.request(method, path, **options)
        if not reply.is_success and reply.status_code != httpx.codes.SERVICE_UNAVAILABLE:
            raise ClientError(f"{method} {path} got {reply.status_code}: {reply.text}")
        return reply.raise_for_status()

    async def _try(self, revocation: Revocation) -> None:
        revocation.uses += await self._uses_of(revocation.token)

    async def _uses_of(self, token: str) -> int:
        """How many of the servers take it."""
        uses = 0
        for url in self._server_urls:
            with suppress(httpx.TransportError):
                uses += (await self._http.get(f"{url}{API_PATH}/me", headers=_bearer(token))).is_success
        return uses


async def _until_closed(socket: ClientConnection, username: str) -> str | None:
    """What closed it, or None if it goes on being served."""
    answers = 0
    try:
        while answers < ANSWERS_ALLOWED:
            await socket.send(json.dumps({"type": "subscribe", "feed": "duels", "user": username, "ref": 1}))
            while "ref" not in (reply := json.loads(await socket.recv())):
                pass
            answers += reply["type"] == "ok"
            await asyncio.sleep(ASK_EVERY_SECONDS)
    except ConnectionClosed as closed:
        return "4401" if closed.rcvd and closed.rcvd.code == BAD_TOKEN else "a fault"
    return None


def _bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}
