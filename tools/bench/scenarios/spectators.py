import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Iterator

import msgspec
import psutil

from tools.bench.audience import Tally
from tools.bench.crowd import PROGRESS_SECONDS, Crowd
from tools.bench.report import BenchError, percentile
from tools.bench.rig import Rig, Window, now
from tools.bench.tracks import Track, ack_times, opponent_lags
from tools.stack.programs import ROOT

LONGEST_TALLY_BYTES = 1 << 30


async def run(rig: Rig, spectators: int, rate: float, seconds: float) -> None:
    alone = await Crowd.gather(rig, 2, rate)
    quiet = await alone.play_for("alone", seconds)

    watched = await Crowd.gather(rig, 2, rate)
    command = [sys.executable, "-m", "tools.bench.audience", str(rig.port), watched.tracks[0].duel, str(spectators)]
    audience = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, cwd=ROOT, limit=LONGEST_TALLY_BYTES
    )
    try:
        rig.drivers.append(psutil.Process(audience.pid))
        with rig.stage(f"Seating {spectators:,} spectators"):
            await _read_line(audience)
        busy = await watched.play_for("watched", seconds)
        await _report_audience(rig, audience, watched, busy)
    finally:
        if audience.returncode is None:
            audience.kill()
        await audience.wait()
    for name, times in {"Acknowledgement": ack_times, "Opponent": opponent_lags}.items():
        ratio = percentile(times(watched.tracks, busy), 99) / percentile(times(alone.tracks, quiet), 99)
        rig.report.at_most(f"{name} p99, against alone", ratio, 2, "x")


async def _report_audience(rig: Rig, audience: Process, crowd: Crowd, window: Window) -> None:
    assert audience.stdin is not None
    tracks = {str(player.account.user.id): player.own for player in crowd.players}
    last_seqs = {player: len(track.acknowledged) for player, track in tracks.items()}
    deadline = now() + PROGRESS_SECONDS
    while True:
        audience.stdin.write(b"\n")
        tally = msgspec.json.decode(await _read_line(audience), type=Tally)
        behind = sum(seqs != last_seqs for seqs in tally.last_seqs)
        if not behind or now() > deadline:
            break
        await asyncio.sleep(0.2)
    rig.report.fault("spectators never saw the last move", behind)
    per_move = tally.frames / len(tally.last_seqs) / sum(last_seqs.values())
    rig.report.note("Frames to a spectator per move", f"{per_move:.2f}")
    rig.report.times("A spectator sees the move", list(_lags(tally, tracks, window)))


def _lags(tally: Tally, tracks: dict[str, Track], window: Window) -> Iterator[float]:
    for sightings in tally.sightings:
        seen = dict.fromkeys(tracks, 0)
        for player, seq, moment in sightings:
            yield from (moment - due for due in tracks[player].due[seen[player] : seq] if due in window)
            seen[player] = seq


async def _read_line(audience: Process) -> bytes:
    assert audience.stdout is not None
    if line := await audience.stdout.readline():
        return line
    raise BenchError("the spectators' process stopped")
