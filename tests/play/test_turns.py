"""Moves that need a thread, with a stand-in for the database."""

import asyncio
import threading
from types import SimpleNamespace
from uuid import uuid4

from duel2048.common.database import threads
from duel2048.common.limits import shares
from duel2048.play import moves, plain
from duel2048.play.rules import Inputs


async def test_the_sockets_of_one_address_cannot_make_the_server_late(monkeypatch):
    running, may_end = threading.Semaphore(0), threading.Event()

    def store(game_id, address, inputs):
        running.release()
        may_end.wait(60)
        return SimpleNamespace(steps=[1], game=SimpleNamespace(duel=uuid4()))

    async def move(address):
        shares.BILL.set(bill := shares.Bill(address))
        await moves.submit(uuid4(), address, Inputs(1, ["left"]))
        return bill

    monkeypatch.setattr(plain, "submit", store)
    monkeypatch.setattr(threads, "server_loop", asyncio.get_running_loop())
    monkeypatch.setattr(threads, "drop_dead_connection", lambda: None)
    flood = asyncio.gather(*(move("flooder") for _ in range(50)))
    try:
        for _ in range(2):
            assert await asyncio.to_thread(running.acquire, timeout=30)
        assert threads.FOR_MOVES.line.waited_seconds() == 0
        other = asyncio.create_task(move("other"))
        await asyncio.sleep(0)
        assert threads.FOR_MOVES.line.waited_seconds() > 0  # it is next
    finally:
        may_end.set()
    assert not any(bill.shows_lateness for bill in [await other, *await flood])
