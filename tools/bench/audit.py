"""The check that ends every scenario that plays: each acknowledged move is in the database."""

from collections.abc import Sequence

from duel2048.games import log
from duel2048.games.models import Game
from tools.bench.rig import Rig
from tools.bench.tracks import Track


def lost_moves(tracks: Sequence[Track]) -> int:
    games = {str(game.id): game for game in Game.objects.filter(id__in=[track.game for track in tracks])}
    return sum(_lost_from(track, games.get(track.game)) for track in tracks)


def _lost_from(track: Track, game: Game | None) -> int:
    acknowledged = track.slides[: len(track.acknowledged)]
    if game is None or (game.seq == len(acknowledged) and game.score != track.score):
        return len(acknowledged)
    kept = sum(sent == stored.action for sent, stored in zip(acknowledged, log.read(game), strict=False))
    return len(acknowledged) - kept


async def audit(rig: Rig, tracks: Sequence[Track]) -> None:
    lost = await rig.in_thread("Checking what is stored", lambda: lost_moves(tracks))
    acknowledged = sum(len(track.acknowledged) for track in tracks)
    rig.report.note("Acknowledged moves stored", f"{acknowledged - lost:,} of {acknowledged:,}", "all")
    rig.report.fault("acknowledged moves are not stored", lost)
