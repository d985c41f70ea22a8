"""Duels from the queue to the boards, with no inputs: a round is given its scores and moves, and its clocks are cut."""

import asyncio
import random
from uuid import UUID

from django.db import transaction

from accounts.models import PROVISIONAL_DUELS, STARTING_RATING, User
from duel2048.common import clock
from duel2048.duels.models import Duel, Seat
from duel2048.games.models import Game
from leaderboard.models import RatingChange, Result
from tools.bench import fixtures, frames
from tools.bench.regular import RENEW_SECONDS
from tools.bench.report import BenchError
from tools.bench.rig import Rig
from tools.bench.wire import Wire

# Each thread connects, and meets each query, before the timing starts.
WARM_UP_ROUNDS = 2
MOVES = 10  # enough for a duel to be rated. The version that `--before` names may have no such rule to import
PARTS = ("server", "worker", "Postgres")


class Duellist(Wire):
    def __init__(self, rig: Rig, token: str) -> None:
        self.token, self._http = token, rig.http
        self._duels: asyncio.Queue[frames.Duel] = asyncio.Queue()

    def received(self, text: bytes) -> None:
        if type(frame := frames.decode(text)) is frames.DuelChanged:
            self._duels.put_nowait(frame.duel)

    async def start(self) -> str:
        """Queue and get ready. Gives the duel's id once it is active."""
        paired = asyncio.create_task(self.hear("waiting"))
        while not paired.done():
            await self._http.call("PUT", "/queue", self.token)
            await asyncio.wait([paired], timeout=RENEW_SECONDS)
        await self._http.call("POST", f"/duels/{paired.result()}/ready", self.token)
        return await self.hear("active")

    async def hear(self, status: str) -> str:
        while (duel := await self._duels.get()).status != status:
            if duel.status == "aborted":
                raise BenchError(f"a duel was aborted: {duel.reason}")
        return duel.id


async def run(rig: Rig, duels: int, rounds: int) -> None:
    accounts = await rig.in_thread("Making accounts", lambda: _make_regulars(2 * duels))
    players = [Duellist(rig, account.token) for account in accounts]
    await rig.each("Opening sockets", players, lambda player: player.open(rig.port, player.token))
    await _play(rig, "Warming up", players, WARM_UP_ROUNDS)
    async with rig.timed("life") as window:
        await _play(rig, "Measuring: life", players, rounds)

    report, played = rig.report, duels * (WARM_UP_ROUNDS + rounds)
    by_the_clock, changes, results = await rig.in_thread("Counting what was written", _count_written)
    report.fault("duels did not end by the clock", played - by_the_clock)
    report.fault("ratings were not changed", 2 * played - changes)
    report.fault("scores were not offered to the boards", 2 * played - results)
    report.heading(f"CPU for each of {duels * rounds} duels")
    for name, parts in {
        **{part.capitalize(): (part,) for part in PARTS if part in window.cpu},
        "In all": PARTS,
    }.items():
        report.note(name, f"{window.cpu_seconds(*parts) / (duels * rounds) * 1000:.1f} ms")
    rig.report_cpu(window)


async def _play(rig: Rig, title: str, players: list[Duellist], rounds: int) -> None:
    with rig.stage(title, rounds) as advance_to:
        for done in range(rounds):
            random.shuffle(players)
            duel_ids = await asyncio.gather(*(player.start() for player in players))
            await asyncio.to_thread(_skip_to_the_end, set(duel_ids))
            await asyncio.gather(*(player.hear("finished") for player in players))
            advance_to(done + 1)


def _make_regulars(count: int) -> list[fixtures.Account]:
    """Their ratings are on the board, and so settled that all stay within each other's reach."""
    accounts = fixtures.make_accounts(count)
    regulars = User.objects.filter(id__in=[account.user.id for account in accounts])
    regulars.update(rating=STARTING_RATING, rating_sigma=1, rated_duels=PROVISIONAL_DUELS)
    return accounts


@transaction.atomic
def _skip_to_the_end(duel_ids: set[str]) -> None:
    """The clocks run out over one second, and the worker has had a sweep in which to see that coming."""
    now, games = clock.now(), []
    duels: dict[UUID, Duel] = {}
    for duel_id, game_id in Seat.objects.filter(duel_id__in=duel_ids).values_list("duel_id", "game_id"):
        at = clock.from_ms(clock.to_ms(now) + random.randrange(1250, 2250))
        duel = duels.setdefault(duel_id, Duel(id=duel_id, starts_at=now, ends_at=at, due_at=at))
        score = 4 * random.randint(1, 1000)
        games.append(Game(id=game_id, starts_at=now, ends_at=duel.ends_at, score=score, moves=MOVES))
    Duel.objects.bulk_update(duels.values(), ["starts_at", "ends_at", "due_at"])
    Game.objects.bulk_update(games, ["starts_at", "ends_at", "score", "moves"])


def _count_written() -> tuple[int, int, int]:
    return Duel.objects.filter(reason="time").count(), RatingChange.objects.count(), Result.objects.count()
