"""One run: start a stack, duel through the faults, let the last duels end, and gather the evidence."""

import asyncio
import shutil
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from tools.chaos import ledger, recovery
from tools.chaos.apps import Apps
from tools.chaos.club import Club
from tools.chaos.evidence import Evidence
from tools.chaos.follower import Follower
from tools.chaos.organiser import Organiser
from tools.chaos.players import Player, meet_once_more
from tools.chaos.schedule import KINDS, PARTS, Fault, deal
from tools.chaos.switchboard import Switchboard
from tools.chaos.wrecker import Wrecker, wait_until_working
from tools.stack import Cluster, Services, StackError
from tools.stack.deployments import MANAGE
from tools.stack.disk import SmallDisk
from tools.stack.programs import ROOT

PROGRESS_SECONDS = 10
LONGEST_LULL_SECONDS = 30
LAST_DUELS_SECONDS = 60
KINDS_OF_DUEL = {"quick", "invite", "arena", "house", "ghost"}
PACE = 200  # lets 2048 be built in a short duel


@dataclass(frozen=True)
class Plan:
    seed: int
    faults: int = 200
    clients: int = 100
    gap: float = 0.5
    duel_seconds: int = 20
    minutes: float = 20
    kinds: Sequence[str] = KINDS
    sabotage: Sequence[str] = ()
    logs: Path | None = None


@dataclass
class Run:
    evidence: Evidence
    struck: list[Fault]
    cuts: Counter[str]
    refused_writes: int  # for want of room
    seconds: float


def run(plan: Plan, say: Callable[[str], object]) -> Run:
    with ExitStack() as stack:
        disk = None
        if "fill" in plan.kinds:
            try:
                disk = stack.enter_context(SmallDisk(Path(stack.enter_context(TemporaryDirectory(prefix="duel2048-")))))
            except (OSError, StackError) as error:
                say(f"!!! SKIPPED: no disk will be filled, since none can be mounted here. {error}")
                plan = replace(plan, kinds=[kind for kind in plan.kinds if kind != "fill"])
                if not plan.kinds:
                    raise StackError("No kind of fault is left.") from None
        return _run_on(stack.enter_context(Services(fsync=True, disk=disk)), plan, say)


def _run_on(services: Services, plan: Plan, say: Callable[[str], object]) -> Run:
    env = {
        "DUEL2048_DUEL_SECONDS": str(plan.duel_seconds),
        "DUEL2048_COUNTDOWN_SECONDS": "1",
        "DUEL2048_PACE": str(PACE),
        "PYTHONPATH": str(ROOT),
    }
    program = (sys.executable, "-m", "tools.chaos.sabotage", ",".join(plan.sabotage)) if plan.sabotage else MANAGE
    with Cluster(servers=2, workers=2, env=env, services=services, program=program) as cluster:
        try:
            for worker in cluster.workers:
                wait_until_working(worker)
            ledger.watch(cluster.database_url)
            return asyncio.run(_duel_through_faults(plan, cluster, say))
        finally:
            if plan.logs:
                plan.logs.mkdir(parents=True, exist_ok=True)
                for part in (*cluster.processes, cluster.postgres, cluster.redis):
                    shutil.copy(part.log, plan.logs)


async def _duel_through_faults(plan: Plan, cluster: Cluster, say: Callable[[str], object]) -> Run:
    # Enough threads that a player stuck on a frozen Postgres never keeps the wrecker from thawing it.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(plan.clients + len(PARTS)))
    async with AsyncExitStack() as stack:
        switchboard = await stack.enter_async_context(Switchboard([server.port for server in cluster.servers]))
        club, wrecker = Club(switchboard.url, cluster.database_url, plan.duel_seconds), Wrecker(cluster, switchboard)
        say(f"Signing up {plan.clients} players")
        players = [Player(club, number) for number in range(plan.clients)]
        for player in players:
            await stack.enter_async_context(player.client)
        for start in range(0, len(players), 4):
            await asyncio.gather(*(player.sign_up() for player in players[start : start + 4]))
        follower = await stack.enter_async_context(Follower(club))
        apps = await stack.enter_async_context(Apps(club, cluster.urls))
        organiser = Organiser(club, players[0].client, players[0].diary)

        began = time.monotonic()
        async with asyncio.TaskGroup() as tasks:
            progress = tasks.create_task(_show_progress(plan, players, wrecker, say))
            following = tasks.create_task(follower.keep_following())
            tasks.create_task(organiser.keep_hosting())
            tasks.create_task(apps.keep_revoking([player.client for player in players]))
            duelling = {tasks.create_task(player.keep_duelling()): player for player in players}
            schedule = deal(plan.seed, plan.faults, plan.gap, plan.kinds)
            await asyncio.gather(
                wrecker.carry_out(schedule, plan.minutes * 60, lambda: _until_play_goes_on(players)),
                _until(lambda: club.kinds_played == KINDS_OF_DUEL),  # in a run with no faults too
            )
            say("The faults are over; waiting for the last duels")
            club.open = False
            switchboard.cut_no_more()
            _, waiting = await asyncio.wait(duelling, timeout=LAST_DUELS_SECONDS + plan.duel_seconds)
            for task in waiting:
                club.troubles.append(f"{duelling[task].diary.username} is still waiting, long after the last fault")
                task.cancel()
            progress.cancel()
            following.cancel()
        seconds = time.monotonic() - began

        say("Reading the database and every replay")
        ailments = [*wrecker.ailments, *await asyncio.to_thread(recovery.ailments, cluster)]
        await organiser.wait_for_podiums()
        await follower.catch_up()
        await apps.try_all_again()
        stored = await ledger.read(cluster.database_url, cluster.url, [player.diary.username for player in players])
        for player in players:
            await player.look_up_missed_duels()
        for number in range(0, len(players), 2):
            await meet_once_more(players[number], players[(number + 1) % len(players)])
    diaries = {player.diary.user: player.diary for player in players}
    evidence = Evidence(diaries, stored, ailments + club.troubles, follower.got, apps.revocations, plan.duel_seconds)
    refused_writes = cluster.postgres.log.read_text(errors="replace").count("No space left on device")
    return Run(evidence, wrecker.struck, switchboard.cuts, refused_writes, seconds)


async def _until_play_goes_on(players: list[Player]) -> None:
    """On a slow machine, faults would otherwise strike a stack that has nothing to lose."""
    before = [player.diary.acknowledged for player in players]

    def moved() -> int:
        return sum(player.diary.acknowledged > was for player, was in zip(players, before, strict=True))

    await _until(lambda: moved() >= len(players) / 4)


async def _until(condition: Callable[[], bool]) -> None:
    for _ in range(10 * LONGEST_LULL_SECONDS):
        if condition():
            return
        await asyncio.sleep(0.1)


async def _show_progress(plan: Plan, players: list[Player], wrecker: Wrecker, say: Callable[[str], object]) -> NoReturn:
    began = time.monotonic()
    while True:
        await asyncio.sleep(PROGRESS_SECONDS)
        inputs = sum(player.diary.acknowledged for player in players)
        duels = len({duel for player in players for duel in player.diary.results})
        latest = "".join(f" (latest: {fault.kind} {fault.target})" for fault in wrecker.struck[-1:])
        faults = f"{len(wrecker.struck)}/{plan.faults} faults{latest}"
        say(f"{time.monotonic() - began:4.0f} s: {inputs:,} inputs, {duels:,} duels, {faults}")
