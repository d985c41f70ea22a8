import asyncio
import time
from collections import defaultdict
from functools import partial
from uuid import UUID

from duel2048.arenas import pairings
from duel2048.arenas.formats import SWISS, Progress
from duel2048.arenas.models import Arena
from duel2048.duels.models import Duel
from tools.bench import arena_fixtures, fixtures
from tools.bench.report import percentile
from tools.bench.rig import Rig
from tools.bench.scenarios.arena import Entrant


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
    duels_to_hear = (rounds + 1) * (entrants // 2 * 2)
    window = await rig.measure(
        "playing",
        rounds * (1.5 * lasting + 30),
        lambda: any(task.done() for task in tasks) or sum(len(player.waits) for player in players) >= duels_to_hear,
    )
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()
    for player in players:
        rig.report.fault(player.lost or "", bool(player.lost))
    round_of, ended = await rig.in_thread("Reading the rounds", partial(_read_rounds, arena))
    heard = [(round_of[UUID(duel)], wait.paired) for player in players for duel, wait in player.waits.items()]
    rig.report.fault("a player missed a round", max(0, duels_to_hear - len(heard)))
    times = [moment - ended[number - 1] for number, moment in heard if number > 1]
    rig.report.heading("From round to round")
    rig.report.times("From the last ending to hearing of the next duel", times)
    rig.report.at_most("  p99", percentile(times, 99), 3, " s")
    slowest = await rig.in_thread("Pairing the rounds again", partial(_slowest_pairing, arena))
    rig.report.at_most("Pairing a round, at the slowest", slowest, 2, " s")
    rig.report_cpu(window)


def _read_rounds(arena: Arena) -> tuple[dict[UUID, int], dict[int, float]]:
    """Each duel's round, and when each round's last duel ended."""
    round_of = dict(arena.pairings.exclude(duel=None).values_list("duel_id", "round"))
    ended: dict[int, float] = defaultdict(float)
    for duel in Duel.objects.filter(id__in=round_of):
        if duel.finished_at:
            ended[round_of[duel.id]] = max(ended[round_of[duel.id]], duel.finished_at.timestamp())
    return round_of, ended


def _slowest_pairing(arena: Arena) -> float:
    """From the same results as the server had. The first includes loading the library, as it does there."""
    played, times = pairings.progress_of(arena), []
    for number in range(played.round):
        so_far = Progress(played.players, [each for each in played.meetings if each.round <= number])
        began = time.perf_counter()
        SWISS.pair(so_far)
        times.append(time.perf_counter() - began)
    return max(times)
