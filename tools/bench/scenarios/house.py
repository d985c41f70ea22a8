import time
from collections.abc import Iterator, Sequence
from itertools import cycle

import msgspec

from duel2048.engine.strategies import LEVELS, Level
from duel2048.games import log
from duel2048.games.models import Game
from tools.bench import fixtures, frames
from tools.bench.audit import audit
from tools.bench.crowd import Crowd
from tools.bench.fixtures import Account, Place
from tools.bench.player import Play, Player
from tools.bench.report import percentile
from tools.bench.rig import Rig, Window, now
from tools.bench.tracks import Track, ack_times


async def run(rig: Rig, players: int, house_duels: int, rate: float, seconds: float) -> None:
    alone = await Crowd.gather(rig, players, rate)
    quiet = await alone.play_for("alone", seconds)

    beside = await Crowd.gather(rig, players, rate)
    play = Play(rig.report, 1 / rate)
    visitors = await _seat_visitors(rig, play, house_duels)
    for visitor in visitors:
        visitor.begin(now())
    busy = await beside.play_for("beside the house", seconds)
    play.stop_at = now()

    rig.report.heading("The house's duels")
    rig.report.times("Acknowledgement", ack_times([visitor.own for visitor in visitors], busy))
    await rig.wait("Waiting for the house's last progress", 1)
    lags = await rig.in_thread("Reading the house's games", lambda: list(_lags([v.rival for v in visitors], busy)))
    rig.report.note("The house's moves a second", f"{len(lags) / busy.seconds:,.0f}")
    rig.report.times("Its opponent sees the move", lags)
    for visitor in visitors:
        if visitor.lost:
            rig.report.fault(visitor.lost)
        visitor.close()
    await audit(rig, [visitor.own for visitor in visitors])
    ratio = percentile(ack_times(beside.tracks, busy), 99) / percentile(ack_times(alone.tracks, quiet), 99)
    rig.report.at_most("People's acknowledgement p99, against alone", ratio, 2, "x")


async def _seat_visitors(rig: Rig, play: Play, count: int) -> list[Player]:
    """Players whose duels against the house, at each level in turn, have just started."""
    accounts = await rig.in_thread("Making accounts", lambda: fixtures.make_accounts(count))
    visitors, starts = [], []

    async def seat(entry: tuple[Account, Level]) -> None:
        account, level = entry
        made = await rig.http.call("POST", "/duels", account.token, msgspec.json.encode({"house": level}))
        path = f"/duels/{msgspec.json.decode(made, type=frames.Duel).id}/ready"
        duel = msgspec.json.decode(await rig.http.call("POST", path, account.token), type=frames.Duel)
        assert duel.game
        assert duel.starts_at
        visitor = Player(play, Place(account, *(Track(side.game, duel.id) for side in duel.players)))
        visitor.legal = duel.game.legal
        await visitor.open(rig.port, account.token)
        visitors.append(visitor)
        starts.append(duel.starts_at.timestamp())

    await rig.each("Seating the house's opponents", list(zip(accounts, cycle(LEVELS), strict=False)), seat)
    await rig.wait("Counting down", max(starts) - time.time() + 0.01)
    return visitors


def _lags(tracks: Sequence[Track], window: Window) -> Iterator[float]:
    """From when each move fell due, which is the time in its log. One that was never seen has been late until now."""
    offset = now() - time.time()
    for track in tracks:
        game = Game.objects.get(id=track.game)
        assert game.starts_at
        for number, entry in enumerate(log.read(game)):
            if (due := game.starts_at.timestamp() + entry.ms / 1000 + offset) in window:
                yield (track.seen[number] if number < len(track.seen) else now()) - due
