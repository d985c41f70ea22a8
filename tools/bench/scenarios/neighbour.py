import asyncio
from contextlib import suppress
from statistics import median
from typing import Any, NamedTuple

import msgspec
from django.conf import settings
from django.test import Client

from accounts.models import STARTING_RATING, User
from duel2048.duels.models import Lateness
from tools.bench import fixtures, nuisances
from tools.bench.crowd import Crowd
from tools.bench.fixtures import Account
from tools.bench.http import Http
from tools.bench.rig import Rig, now
from tools.bench.tracks import ack_times

VISIT_EVERY_SECONDS = 0.5
NUISANCES = {
    "100 requests at once for the CSV of an arena of 5,000": nuisances.ask_for_tables,
    "2,100 requests for a replay of 300,000 inputs, hung up on": nuisances.ask_for_replays,
    "One guest sends frames of 256 actions on ten sockets": nuisances.send_full_frames(1),
    "Ten guests do": nuisances.send_full_frames(10),
    "100 guests send undos, by REST and on 400 sockets": nuisances.send_undos,
    "200 guests start an hour against the house, and leave": nuisances.occupy_the_house,  # last, as it stays
}


class Medians(NamedTuple):
    move: float
    ready: float


async def run(rig: Rig, rate: float, seconds: float, scale: float) -> None:
    cookie = await rig.in_thread("Logging a moderator in", _moderator_cookie)
    alone = await _measure(rig, "Alone", 0, None, cookie, rate, seconds)
    for number, (name, set_up) in enumerate(NUISANCES.items(), 1):
        nuisance = await set_up(rig, f"192.0.2.{number}", scale)
        beside = await _measure(rig, name, number, nuisance, cookie, rate, seconds)
        rig.report.at_most("Median move, against alone", beside.move / alone.move, 3, "x")
        rig.report.at_most("Median `ready`, against alone", beside.ready / alone.ready, 3, "x")
    rig.report.heading("In all")
    late = await rig.in_thread("Reading the lateness", Lateness.objects.filter(for_moves=True).count)
    rig.report.at_most("Times that the server counted as late", late, 0, "")


async def _measure(
    rig: Rig, name: str, number: int, nuisance: nuisances.Running | None, cookie: str, rate: float, seconds: float
) -> Medians:
    """One duel moves throughout. Twice a second two others get ready, and the house and the admin are asked."""
    visits = int(seconds / VISIT_EVERY_SECONDS)
    accounts = await rig.in_thread("Making accounts", lambda: _equals(3 * visits))
    crowd = await Crowd.gather(rig, 2, rate)
    await crowd.begin()
    visitor = _Visitor(Http(rig.port, f"198.51.100.{number + 1}"), cookie)
    async with rig.timed(name) as window:
        running = asyncio.ensure_future(nuisance or asyncio.sleep(0))
        for start in range(0, len(accounts), 3):
            await asyncio.gather(visitor.visit(*accounts[start : start + 3]), asyncio.sleep(VISIT_EVERY_SECONDS))
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running
    await crowd.stop()
    moves, report = ack_times(crowd.tracks, window), rig.report
    report.heading(name)
    report.times("Move", moves)
    report.times("`ready`", visitor.readies)
    report.at_most("Refusals by the queue, the house or the admin", visitor.refusals, 0, "")
    rig.report_cpu(window)
    await crowd.finish()
    return Medians(median(moves), median(visitor.readies))


class _Visitor:
    def __init__(self, http: Http, cookie: str) -> None:
        self._http, self._cookie = http, cookie
        self.readies: list[float] = []
        self.refusals = 0

    async def visit(self, first: Account, second: Account, third: Account) -> None:
        await self._ask("PUT", "/queue", first)
        if duel := (await self._ask("PUT", "/queue", second)).get("duel"):
            for player in (first, second):
                start = now()
                await self._ask("POST", f"/duels/{duel['id']}/ready", player)
                self.readies.append(now() - start)
        else:  # or a ticket that is left over would take the next visit's partner
            for player in (first, second):
                await self._ask("DELETE", "/queue", player)
        if house := await self._ask("POST", "/duels", third, b'{"house":"casual"}'):
            await self._ask("POST", f"/duels/{house['id']}/resign", third)
        status, _ = await self._http.ask("GET", "/admin/", None, headers=f"Cookie: {self._cookie}\r\n")
        self.refusals += status != 200

    async def _ask(self, method: str, path: str, account: Account, body: bytes = b"{}") -> dict[str, Any]:
        status, reply = await self._http.ask(method, f"/api/v1{path}", account.token, body)
        self.refusals += status >= 400
        return {} if status >= 400 or not reply else msgspec.json.decode(reply)


def _equals(count: int) -> list[Account]:
    """Of one rating, so that the queue pairs them at once."""
    accounts = fixtures.make_accounts(count)
    User.objects.filter(id__in=[account.user.id for account in accounts]).update(rating=STARTING_RATING)
    return accounts


def _moderator_cookie() -> str:
    (user,), browser = fixtures.make_users(1), Client()
    user.is_staff = user.is_superuser = True
    user.save()
    browser.force_login(user)
    return f"{settings.SESSION_COOKIE_NAME}={browser.cookies[settings.SESSION_COOKIE_NAME].value}"
