"""A full server goes on with the duels that it has, makes no new ones, and recovers by itself."""

import asyncio

import httpx

from duel2048.client import Client
from duel2048.client.bot import Bot
from duel2048.client.screens import Screen
from duel2048.common.limits import load
from duel2048.duels.models import Duel
from duel2048.lobby import queue
from duel2048.lobby.models import Ticket
from tests.support.fullness import full
from tests.support.live import start_live


def test_a_duel_that_exists_is_played_and_no_other_is_made(embedded, live_player):
    ada, bob, cyd = (live_player(embedded.url) for _ in range(3))
    duel = bob.post(f"/invites/{ada.post('/invites')['code']}/accept")
    with full(embedded):
        assert httpx.get(f"{embedded.url}/readyz").json()["status"] == "degraded"
        for method, path, body in ("PUT", "/queue", None), ("POST", "/duels", {"house": "casual"}):
            reply = cyd.request(method, path, body)
            assert (reply.status_code, reply.json()["cause"]) == (503, "busy")
            assert 0 < reply.json()["retry_after_ms"] <= 1000 * int(reply.headers["Retry-After"])
        assert ada.put("/queue")["duel"]["id"] == duel["id"]  # how a client with no socket learns of it
        game, _ = start_live(duel, ada, bob)
        assert ada.socket().ask("input", game=game["id"], seq=1, actions=["left"])["game"]["seq"] == 1
        assert bob.post(f"/duels/{duel['id']}/resign")["winner"] == ada.id
    assert cyd.post("/duels", {"house": "casual"})["status"] == "waiting"


def test_the_sweep_pairs_nobody_until_a_server_stops_saying_that_it_is_full(clock, ada, bob):
    ada.put("/queue", {"mode": "big"})
    bob.put("/queue")
    Ticket.objects.update(mode="classic")
    load.say_full()
    queue.pair_waiting()
    assert not Duel.objects.exists()
    clock.advance(load.FULL_FOR.total_seconds())
    queue.pair_waiting()
    assert Duel.objects.count() == 1


async def test_the_bot_says_why_it_waits_and_outlasts_its_patience(embedded):
    said = asyncio.Queue()

    class Listener(Screen):
        say = staticmethod(said.put_nowait)

    async with Client(embedded.url, patience=1) as client:
        await client.guest()
        with full(embedded):
            playing = asyncio.create_task(
                Bot(client, lambda board: board.legal[0], screen=Listener()).play_house("beginner")
            )
            assert await asyncio.wait_for(said.get(), 30) == "The server is full. Waiting for room."
        assert " v " in await asyncio.wait_for(said.get(), 30)
        playing.cancel()
        await asyncio.wait([playing])
