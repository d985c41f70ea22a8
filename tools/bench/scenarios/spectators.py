from collections.abc import Iterator

from tools.bench.audience import Tally
from tools.bench.crowd import PROGRESS_SECONDS, Crowd
from tools.bench.report import percentile
from tools.bench.rig import Rig, Window
from tools.bench.seating import ReadTally, final_tally, seated_audience
from tools.bench.tracks import Track, ack_times, opponent_lags


async def run(rig: Rig, spectators: int, rate: float, seconds: float) -> None:
    alone = await Crowd.gather(rig, 2, rate)
    quiet = await alone.play_for("alone", seconds)

    watched = await Crowd.gather(rig, 2, rate)
    async with seated_audience(rig, watched.tracks[0].duel, spectators) as read_tally:
        busy = await watched.play_for("watched", seconds)
        await _report_audience(rig, read_tally, watched, busy)
    for name, times in {"Acknowledgement": ack_times, "Opponent": opponent_lags}.items():
        ratio = percentile(times(watched.tracks, busy), 99) / percentile(times(alone.tracks, quiet), 99)
        rig.report.at_most(f"{name} p99, against alone", ratio, 2, "x")


async def _report_audience(rig: Rig, read_tally: ReadTally, crowd: Crowd, window: Window) -> None:
    tracks = {str(player.account.user.id): player.own for player in crowd.players}
    last_seqs = {player: len(track.acknowledged) for player, track in tracks.items()}
    tally, behind = await final_tally(read_tally, PROGRESS_SECONDS, lambda seqs: seqs == last_seqs)
    rig.report.fault("spectators never saw the last move", behind)
    per_move = tally.frames / len(tally.latest) / sum(last_seqs.values())
    rig.report.note("Frames to a spectator per move", f"{per_move:.2f}")
    rig.report.times("A spectator sees the move", list(_lags(tally, tracks, window)))


def _lags(tally: Tally, tracks: dict[str, Track], window: Window) -> Iterator[float]:
    for sightings in tally.sightings:
        seen = dict.fromkeys(tracks, 0)
        for player, seq, moment in sightings:
            yield from (moment - due for due in tracks[player].due[seen[player] : seq] if due in window)
            seen[player] = seq
