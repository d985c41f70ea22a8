import asyncio

from tools.bench import fixtures, frames
from tools.bench.audit import audit
from tools.bench.rig import Rig, now
from tools.bench.tracks import report_moves

WARM_UP_SECONDS = 0.5


async def run(rig: Rig, clients: int, seconds: float) -> None:
    places = (await rig.in_thread("Seating the players", lambda: fixtures.start_duels(clients)))[:clients]
    await rig.in_thread("Settling the database", fixtures.settle_database)
    stopped = asyncio.Event()
    playing = asyncio.gather(*(_play(rig, place, stopped) for place in places))
    await rig.wait("Warming up", WARM_UP_SECONDS)
    window = await rig.measure("by REST", seconds, stopped.is_set)
    stopped.set()
    await playing
    tracks = [place.own for place in places]
    rig.report.heading("By REST")
    report_moves(rig, tracks, window, at_least=1000)
    await audit(rig, tracks)


async def _play(rig: Rig, place: fixtures.Place, stopped: asyncio.Event) -> None:
    """The first client to finish its script, or to fail, stops the rest."""
    track = place.own
    try:
        for seq, slide in enumerate(track.script, 1):
            if stopped.is_set():
                return
            track.slides.append(slide)
            track.due.append(now())
            body = f'{{"seq":{seq},"actions":["{slide}"]}}'.encode()
            reply = await rig.http.call("POST", f"/games/{track.game}/inputs", place.account.token, body)
            track.acknowledged.append(now())
            track.score = frames.decode_played(reply).game.score
    finally:
        stopped.set()
