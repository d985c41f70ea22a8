import asyncio
import time
from collections import defaultdict
from functools import partial
from uuid import UUID

from duel2048.arenas import pairings
from duel2048.arenas.formats import SWISS, Progress
from duel2048.arenas.models import Arena
from duel2048.duels.models import Seat
from tools.bench import arena_fixtures, fixtures
from tools.bench.report import percentile
from tools.bench.rig import Rig
from tools.bench.scenarios.arena import Entrant

HEARD_WITHIN_SECONDS = 30


async def run(rig: Rig, entrants: int, rate: float, lasting: float, rounds: int) -> None:
    accounts = await rig.in_thread("Making accounts", partial(fixtures.make_accounts, entrants))
    # One more round than is played, so that nobody is told that it is over.
    make = partial(arena_fixtures.make_arena, accounts[0].user, format=SWISS.name, rounds_asked=rounds + 1)
    arena = await rig.in_thread("Making the arena", make)
    players = [Entrant(rig, account, arena, rate, lasting) for account in accounts]
    await rig.each("Opening sockets", players, lambda player: player.open(rig.port, player.account.token))
    tasks = [asyncio.create_task(player.play()) for player in players]
    await rig.wait("Entering", 60, lambda: all(player.entered for player in players))
    await rig.http.call("POST", f"/arenas/{arena.id}/start", accounts[0].token, b"{}")
    async with rig.timed("playing") as window:
        stopped: set[asyncio.Task[None]] = set()
        while not stopped and not await asyncio.to_thread(_is_seated, arena, rounds + 1):
            stopped, _ = await asyncio.wait(tasks, timeout=1, return_when=asyncio.FIRST_COMPLETED)
        seats = (rounds + 1) * (entrants // 2 * 2)
        await rig.wait("Hearing", HEARD_WITHIN_SECONDS, lambda: sum(len(each.waits) for each in players) >= seats)
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()
    for player in players:
        rig.report.fault(player.lost or "", bool(player.lost))
    first_duels, ended, again = await rig.in_thread("Reading the rounds", partial(_read_rounds, arena))
    waits = [(UUID(duel), wait) for player in players for duel, wait in player.waits.items()]
    heard = [(first_duels[duel], wait.paired) for duel, wait in waits if duel in first_duels]
    rig.report.fault("a player missed a round", seats - len(heard))
    times = [moment - ended[number - 1] for number, moment in heard if number > 1]
    rig.report.heading("From round to round")
    rig.report.times("From the last ending to hearing of the next duel", times)
    rig.report.at_most("  p99", percentile(times, 99), 3, " s")
    rig.report.note("Duels played again, as the server was late", str(again))
    slowest = await rig.in_thread("Pairing the rounds again", partial(_slowest_pairing, arena))
    rig.report.at_most("Pairing a round, at the slowest", slowest, 2, " s")
    rig.report_cpu(window)


def _is_seated(arena: Arena, number: int) -> bool:
    pairs = arena.pairings.filter(round=number)
    return pairs.exists() and not pairs.filter(outcome="", duel=None).exists()


def _read_rounds(arena: Arena) -> tuple[dict[UUID, int], dict[int, float], int]:
    """The round of each pairing's first duel, when each round's last duel ended, and how many were played again."""
    unmet = {
        (first, second): number for first, second, number in arena.pairings.values_list("first", "second", "round")
    }
    round_of, first_duels = dict(unmet), {}
    ended: dict[int, float] = defaultdict(float)
    seats = list(Seat.objects.filter(duel__contest_id=arena.id).order_by("created_at", "duel_id", "side"))
    for one, other in zip(seats[::2], seats[1::2], strict=True):
        pair = (one.entry_id or 0, other.entry_id or 0)
        if number := unmet.pop(pair, None):
            first_duels[one.duel_id] = number
        if one.closed_at:
            ended[round_of[pair]] = max(ended[round_of[pair]], one.closed_at.timestamp())
    return first_duels, ended, len(seats) // 2 - len(first_duels)


def _slowest_pairing(arena: Arena) -> float:
    """From the same results as the server had. The first includes loading the library, as it does there."""
    played, times = pairings.progress_of(arena), []
    for number in range(played.round):
        so_far = Progress(played.players, [each for each in played.meetings if each.round <= number])
        began = time.perf_counter()
        SWISS.pair(so_far)
        times.append(time.perf_counter() - began)
    return max(times)
