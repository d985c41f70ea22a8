"""What crosses Redis when duels are spread over several server processes."""

import httpx
import redis
from prometheus_client.parser import text_string_to_metric_families

from tools.bench.crowd import Crowd
from tools.bench.rig import Rig
from tools.bench.tracks import moves_in


async def run(rig: Rig, players: int, rate: float, seconds: float) -> None:
    crowd = await Crowd.gather(rig, players, rate)
    before = _bytes_sent(rig)
    window = await crowd.play_for("spread", seconds)
    moves, report = sum(len(track.acknowledged) for track in crowd.tracks), rig.report
    cost = window.cpu_seconds("server", "Redis") / moves_in(crowd.tracks, window)
    report.note("CPU of the servers and Redis, for each move", f"{cost * 1e6:,.0f} µs")
    report.note("Sent by Redis, for each move", f"{(_bytes_sent(rig) - before) / moves:,.0f} bytes")
    if (events := _events_received(rig)) is not None:
        report.note("Events received by all the processes, for each move", f"{events / moves:.2f}")


def _bytes_sent(rig: Rig) -> int:
    with redis.Redis.from_url(rig.env["REDIS_URL"]) as client:
        return int(client.info("stats")["total_net_output_bytes"])


def _events_received(rig: Rig) -> float | None:
    """None from a version that does not count them."""
    headers = {"Authorization": f"Bearer {rig.env['DUEL2048_METRICS_TOKEN']}"}
    page = httpx.get(f"{rig.server.url}/metrics", headers=headers, trust_env=False).raise_for_status().text
    samples = (sample for family in text_string_to_metric_families(page) for sample in family.samples)
    return next((sample.value for sample in samples if sample.name == "duel2048_events_received_total"), None)
