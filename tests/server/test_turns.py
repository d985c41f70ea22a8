"""Which request is run, and when, with a stand-in for Django."""

import asyncio
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace
from uuid import uuid4

import pytest

from duel2048.common.errors import Refused
from duel2048.common.limits import RATES, load, shares
from duel2048.common.limits.lateness import LateSpells
from duel2048.common.limits.load import LOAD
from duel2048.server.pooled import Pooled

ID = uuid4()
READY, ADMIN, QUEUE = f"POST /api/v1/duels/{ID}/ready", "GET /admin/", "PUT /api/v1/queue"
MOVE = f"POST /api/v1/games/{ID}/inputs"
LIST, REPLAY, EXPORT = "GET /api/v1/duels", f"GET /api/v1/games/{ID}/replay", "GET /api/v1/me/export"


class Views:
    """A request whose query is `slow` lasts until `may_end`, and one whose query is a number costs that many ms."""

    def __init__(self):
        self.ran, self.may_end, self._pooled = [], threading.Event(), Pooled(self._view)

    def _view(self, environ, start_response):
        self.ran.append(query := environ["QUERY_STRING"])
        if query == "slow":
            self.may_end.wait(60)
        elif query.isdecimal():
            shares.BILL.get().ms += int(query)
        start_response("200 OK", [])
        yield b"{}"

    async def ask(self, request, query="", *, address=None, token="", gone=False):
        """The refusal's cause or code, or the status, or None for no reply."""
        method, path = request.split()
        scope = {
            "type": "http",
            "http_version": "1.1",
            "method": method,
            "path": path,
            "client": (address or uuid4().hex, 1),
        }
        scope |= {"query_string": query.encode(), "headers": [(b"authorization", token.encode())]}
        messages, sent = asyncio.Queue(), []
        for message in [{"type": "http.request", "body": b""}, *[{"type": "http.disconnect"}] * gone]:
            messages.put_nowait(message)

        async def send(message):
            sent.append(message)

        try:
            await asyncio.wait_for(self._pooled(scope, messages.get, send), 60)
        except Refused as refusal:
            return refusal.extras.get("cause", refusal.code)
        return sent[0]["status"] if sent else None

    async def begin(self, *calls, running):
        tasks = [asyncio.create_task(call) for call in calls]
        async with asyncio.timeout(30):
            while len(self.ran) < running:  # noqa: ASYNC110 - the views are on other threads
                await asyncio.sleep(0.005)
        return asyncio.gather(*tasks)


@pytest.fixture
def views(settings, monkeypatch):
    monkeypatch.setattr(LOAD, "refused_a_start_at", 0)
    settings.RATE_LIMITS, settings.FULL_AT_MS = True, 100
    yield (made := Views())
    made.may_end.set()


@pytest.fixture
def waiting(monkeypatch):
    monkeypatch.setattr(LOAD, "full_at_ms", 100)
    monkeypatch.setattr(LOAD, "late_spells", LateSpells())

    @contextmanager
    def wait(ms, samples=load.SAMPLES):
        for _ in range(samples):
            LOAD.record(ms / 1000)
        try:
            yield
        finally:
            for _ in range(load.SAMPLES):
                LOAD.record(0)

    return wait


@pytest.mark.parametrize(
    ("ms", "refused"),
    [(40, []), (60, [REPLAY, EXPORT]), (90, [LIST, REPLAY, EXPORT]), (150, [QUEUE, LIST, REPLAY, EXPORT])],
)
async def test_the_least_important_work_is_refused_first_and_comes_back(views, waiting, ms, refused):
    requests = [MOVE, READY, ADMIN, QUEUE, LIST, REPLAY, EXPORT]
    with waiting(ms):
        assert [request for request in requests if await views.ask(request) == "busy"] == refused
    assert len(views.ran) == len(requests) - len(refused)
    assert {await views.ask(request) for request in requests} == {200}


async def test_a_burst_does_not_make_a_server_full(views, waiting):
    with waiting(150, samples=load.SAMPLES // 2):
        assert await views.ask(QUEUE) == 200


async def test_play_and_the_admin_have_room_however_much_else_waits(views):
    slow = [views.ask(request, "slow") for request in (QUEUE, LIST, REPLAY, EXPORT) * 10]
    others = await views.begin(*slow, running=6)
    assert [await views.ask(READY), await views.ask(ADMIN)] == [200, 200]
    views.may_end.set()
    assert set(await others) == {200}


async def test_a_move_does_not_wait_behind_a_crowd_that_gets_ready(views):
    crowd = await views.begin(*(views.ask(READY, "slow") for _ in range(20)), running=3)
    assert await views.ask(MOVE) == 200
    assert LOAD.waits_of_moves["requests"]() == 0 < LOAD.waits_of_play["requests"]()
    views.may_end.set()
    assert set(await crowd) == {200}


async def test_the_moves_of_one_address_cannot_make_the_server_late(views):
    mine = (views.ask(MOVE, "slow", address="g", token=f"guest{number}") for number in range(50))
    flood = await views.begin(*mine, running=4)
    assert await views.ask(MOVE) == 200
    assert LOAD.waits_of_moves["requests"]() == 0
    views.may_end.set()
    assert set(await flood) == {200}


async def test_a_line_that_has_stood_too_long_takes_nobody_more(views, monkeypatch):
    waiting = await views.begin(*(views.ask(QUEUE, "slow") for _ in range(3)), running=1)
    assert LOAD.has_room
    later = time.monotonic() + 4
    monkeypatch.setattr(load, "time", SimpleNamespace(monotonic=lambda: later))
    assert (await views.ask(QUEUE), LOAD.has_room) == ("busy", False)
    views.may_end.set()
    assert await waiting == [200] * 3
    later += 2
    assert (await views.ask(QUEUE), LOAD.has_room) == (200, True)


async def test_one_address_cannot_take_every_turn_at_heavy_reads(views):
    mine = (views.ask(REPLAY, "slow", address="a", token=f"t{number}") for number in range(10))
    others = await views.begin(*mine, views.ask(EXPORT, "slow"), running=2)
    assert await views.ask(REPLAY, address="b") == 200
    views.may_end.set()
    await others


async def test_a_request_is_dropped_if_its_client_goes_while_it_waits(views):
    first = await views.begin(views.ask(REPLAY, "slow", address="c"), running=1)
    gone = await views.begin(*(views.ask(REPLAY, address="c", gone=True) for _ in range(5)), running=1)
    assert await views.ask(READY, "meant", gone=True) == 200
    views.may_end.set()
    assert (await first, set(await gone), views.ran) == ([200], {None}, ["slow", "meant"])


async def test_a_caller_past_its_share_waits_but_can_still_play(views):
    cost, caller = str(2 * RATES.work_ms_per_caller.count), {"address": "d", "token": uuid4().hex}
    assert [await views.ask(LIST, cost, **caller), await views.ask(LIST, **caller)] == [200, "rate_limited"]
    assert [await views.ask(READY, **caller), await views.ask(LIST, address="d", token="neighbour")] == [200, 200]


@pytest.mark.parametrize("file", ["duels.csv", "replays.json"])
async def test_an_arenas_files_come_out_of_the_share_as_they_have_no_rate_of_their_own(views, file):
    cost, download = str(2 * RATES.work_ms_per_caller.count), f"GET /api/v1/arenas/{ID}/{file}"
    assert [await views.ask(EXPORT, cost, address=file) for _ in range(2)] == [200, 200]
    assert [await views.ask(download, cost, address=file) for _ in range(2)] == [200, "rate_limited"]


async def test_more_tokens_buy_no_more_than_the_addresses_share(views, monkeypatch):
    now = time.monotonic()
    monkeypatch.setattr("duel2048.common.limits.allowance.time", SimpleNamespace(monotonic=lambda: now))
    replies = [await views.ask(LIST, "100", address="e", token=uuid4().hex) for _ in range(100)]
    assert RATES.work_ms_per_address.count <= replies.count(200) * 100 <= RATES.work_ms_per_address.count * 1.2


async def test_a_class_behind_one_address_is_within_its_share(views):
    pupils = [views.ask(LIST, "10", address="f", token=f"pupil{number}") for number in range(30) for _ in range(10)]
    assert set(await asyncio.gather(*pupils)) == {200}
